/** Sets several fields, and sends their form only if every one holds its value. */

import { chunk } from 'es-toolkit';
import { AgentError, Failure } from '../../../shared/text/errors';
import { nested, own, text, Wording } from '../../../shared/text/text';
import { done, type Outcome, resultSection } from '../../command/outcome';
import { briefErrorText } from '../../stock/runtime/errors';
import { isAboutApproval } from '../approval';
import type { TabCall } from '../call';
import { explainMiss } from '../targets/explain-miss';
import { resolveTarget } from '../targets/resolve';
import { Editing } from './editing';
import { fieldAt, HELD, refused, type Report } from './field';
import { type Attempt, readBack, setField } from './set-field';
import { pressEnterIn } from './submit';

/** A field that an earlier one brings up may take a moment. */
const FIELD_PATIENCE_MS = 1_000;

/** What came of one pair. */
interface Step {
  target: string;
  attempt?: Attempt;
  error?: unknown;
}

async function setOne(
  call: TabCall,
  target: string,
  value: string,
  isFirst: boolean,
): Promise<Attempt> {
  const { args, flags } = call.request;
  const timeoutMs = isFirst ? 0 : FIELD_PATIENCE_MS;
  const field = await fieldAt(
    call,
    await resolveTarget(call, target, { wantsField: true, timeoutMs }),
  );
  // A lone field that is submitted is a search box, whatever it suggests.
  const isSearch =
    field.kind === 'text' && field.takesText && flags.submit === true && args.length === 2;
  return setField(call, field, { value, manner: isSearch ? 'text' : 'any', isSubmitted: isSearch });
}

async function setAll(call: TabCall): Promise<Step[]> {
  const {
    request: { args },
    stock,
    tab,
    signal,
  } = call;
  const steps: Step[] = [];
  let isInterrupted = false;
  await stock.unlessModal(async () => {
    for (const [target, value] of chunk(args, 2)) {
      if (isInterrupted || signal.aborted || tab.hasModal) return;
      try {
        steps.push({ target, attempt: await setOne(call, target, value, !steps.length) });
      } catch (error) {
        if (isAboutApproval(error)) throw error;
        steps.push({ target, error: await explainMiss(call, error) });
      }
    }
  });
  // The loop goes on once a dialog is answered, and must then set no more fields.
  isInterrupted = true;
  return [...steps];
}

/** A later field may have changed an earlier one. */
async function finalReport(
  { tab }: TabCall,
  { attempt, error }: Step,
  isLast: boolean,
): Promise<Report> {
  if (!attempt) return refused(nested(briefErrorText(error)));
  const { editing, report } = attempt;
  if (report.state === 'refused') return refused(text`It ${report.words}`);
  const now =
    isLast || report.state === 'unread' || tab.hasModal ? report : await readBack(editing);
  if (now.state === 'refused') return refused(text`It was set, and later ${now.words}`);
  return now.words ? { state: now.state, words: text`It ${now.words}` } : HELD;
}

function lineOf(target: string, { state, words }: Report): Wording {
  const verdict = own({ held: 'set', refused: 'FAILED', unread: 'NOT READ BACK' }[state]);
  return words ? text`- ${target}: ${verdict}. ${words}` : text`- ${target}: ${verdict}`;
}

function formError(
  steps: Step[],
  reports: Report[],
  total: number,
  submits: boolean,
): AgentError | undefined {
  const unset = total - reports.filter(({ state }) => state !== 'refused').length;
  const unreadCount = reports.filter(({ state }) => state === 'unread').length;
  if (!unset && unreadCount && submits)
    return new AgentError(
      text`${unreadCount} of ${total} fields could not be read back, so Enter was not pressed. See below what the page shows.`,
    );
  if (!unset) return undefined;
  const cause = text`${unset} of ${total} fields were not set${own(submits ? ', so the form was not submitted' : '')}.`;
  const refusal = steps.map(({ error }) => error).find((error) => error instanceof Failure);
  return refusal ? new Failure(refusal.code, cause) : new AgentError(cause);
}

function codeOf({ code, before, entry }: Editing): string[] {
  return code.length ? code : [`await page.${before.code}.fill(${JSON.stringify(entry.value)});`];
}

async function submit(call: TabCall, editings: Editing[]): Promise<string[]> {
  const isPlainInput = ({ field, hasShownPopup }: Editing): boolean =>
    field.kind === 'text' && field.type !== 'textarea' && !hasShownPopup;
  const { field } = editings.findLast(isPlainInput) ?? editings[editings.length - 1];
  return (await pressEnterIn(call, field)) ? [`await page.${field.code}.press('Enter');`] : [];
}

/** The call's arguments are pairs of a target and a value. */
export async function setForm(call: TabCall, submits: boolean): Promise<Outcome> {
  const { request, stock } = call;
  const steps = await setAll(call);
  const reports: Report[] = [];
  for (const step of steps) reports.push(await finalReport(call, step, step === steps.at(-1)));

  const editings = steps.flatMap(({ attempt }) => attempt?.editing ?? []);
  let error = formError(steps, reports, request.args.length / 2, submits);
  const submitCode = submits && !error ? await submit(call, editings) : undefined;
  if (submitCode?.length === 0)
    error = new AgentError(
      text`The page changed as it was filled in, so Enter was not pressed. See below whether it has sent the form by itself.`,
    );

  const lines = reports.map((report, index) => lineOf(steps[index].target, report));
  // A quiet result has no lines, but must not pass for a sure one.
  const notes = request.flags.quiet
    ? lines.filter((_, index) => reports[index].state === 'unread')
    : [];
  const written = editings.filter(({ hasWritten }) => hasWritten);
  const code = [...written.flatMap(codeOf), ...(submitCode ?? [])];
  return {
    ...done(...(lines.length ? [resultSection(...lines)] : []), ...stock.codeSections(code)),
    notes,
    error,
  };
}
