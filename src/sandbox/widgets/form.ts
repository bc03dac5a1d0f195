/** Sets several fields, and submits their form only if every value was accepted. */

import { chunk } from 'es-toolkit';
import { AgentError, Failure } from '../../shared/text/errors';
import { nested, own, text, Wording } from '../../shared/text/text';
import { done, type Outcome, resultSection } from '../command/outcome';
import { briefErrorText } from '../stock/runtime/errors';
import { isAboutApproval } from '../actions/approval';
import type { TabCall } from '../actions/call';
import { explainMiss } from '../actions/targets/explain-miss';
import { Editing } from '../actions/fields/editing';
import { ACCEPTED, type Entry, refused, type Report, unread } from '../actions/fields/field';
import { watchForHeldWrite } from '../actions/new-held-writes';
import { TIMED_OUT, type TimedOut } from '../system/waiting';
import type { Attempt } from './driver';
import { findField } from './form-target';
import { runUntil, type Schedule, scheduleFor } from './form-time';
import { readBack, setField } from './set-field';
import { pressEnterIn } from './submit';

/** How long to wait for a field that an earlier one reveals. */
const FIELD_TIMEOUT_MS = 1_000;

const CUT_SHORT = text`Time ran out while it was being set. It was not put back, so check what it holds.`;
const WRITE_IS_HELD = text`a write waits for the user's yes`;
const INTERRUPTED = unread(text`A write was held while it was being set.`);
const NOT_READ_AGAIN = unread(text`It was set, and time ran out before it was checked again.`);

/** The result for one target and its value. */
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
  const timeoutMs = isFirst ? 0 : FIELD_TIMEOUT_MS;
  const { field, hasBegunEdit } = await findField(call, target, timeoutMs);
  // A single field with `--submit` is a search box, so ignore its suggestions.
  const isSearch =
    field.hasTextValue && field.takesText && flags.submit === true && args.length === 2;
  const entry: Entry = { value, mode: isSearch ? 'text' : 'any', isSubmitted: isSearch };
  return setField(call, field, entry, { hasBegunEdit });
}

/** Why no further field may be set. */
function reasonToStop(
  { lastStartAt }: Schedule,
  hasNewHeldWrite: () => boolean,
): Wording | undefined {
  if (hasNewHeldWrite()) return WRITE_IS_HELD;
  return Date.now() > lastStartAt ? text`time ran out` : undefined;
}

function firstReportOf({ attempt, error }: Step): Report {
  if (!attempt) return refused(nested(briefErrorText(error)));
  const { report } = attempt;
  return report.words ? { ...report, words: text`It ${report.words}` } : report;
}

function stopLine({ request }: TabCall, doneCount: number, reason: Wording): Wording[] {
  const next = request.args.at(2 * doneCount);
  if (next === undefined) return [];
  return [
    text`Stopped before ${next}, since ${reason}. That field and those after it were not touched.`,
  ];
}

/** A held navigation blocks every page call, and the command then ends with these lines. */
function noteProgress(call: TabCall, steps: Step[], currentTarget?: string): void {
  const lines = steps.map((step) => lineOf(step.target, firstReportOf(step)));
  if (currentTarget !== undefined) lines.push(lineOf(currentTarget, INTERRUPTED));
  call.noteProgress?.([resultSection(...lines, ...stopLine(call, lines.length, WRITE_IS_HELD))]);
}

async function setAll(
  call: TabCall,
  schedule: Schedule,
  hasNewHeldWrite: () => boolean,
): Promise<{ steps: Step[]; stop?: Wording }> {
  const { request, stock, tab, signal } = call;
  const steps: Step[] = [];
  let stop: Wording | undefined;
  let isInterrupted = false;
  await stock.unlessModal(async () => {
    for (const [target, value] of chunk(request.args, 2)) {
      if (isInterrupted || signal.aborted || tab.hasModal) return;
      stop = steps.length ? reasonToStop(schedule, hasNewHeldWrite) : undefined;
      if (stop) return;
      noteProgress(call, steps, target);
      try {
        const attempt = await runUntil(call, schedule.settingEndsAt, (timedCall) =>
          setOne(timedCall, target, value, !steps.length),
        );
        if (attempt === TIMED_OUT) throw new AgentError(CUT_SHORT);
        steps.push({ target, attempt });
      } catch (error) {
        if (isAboutApproval(error)) throw error;
        steps.push({ target, error: await explainMiss(call, error) });
      }
    }
  });
  // The loop resumes once a native dialog is answered, and must not set any more fields then.
  isInterrupted = true;
  noteProgress(call, steps);
  return { steps: [...steps], stop };
}

/** Reads a field back again, since a later field may have changed it. */
async function finalReport(
  call: TabCall,
  step: Step,
  isLast: boolean,
  { readingEndsAt }: Schedule,
): Promise<Report> {
  const { attempt } = step;
  const cannotRead = call.tab.hasModal || call.tab.network.isNavigationHeld;
  if (!attempt || isLast || cannotRead || attempt.report.state === 'unread')
    return firstReportOf(step);
  const { editing, report } = attempt;
  const readAgain = async (): Promise<Report | TimedOut> =>
    Date.now() < readingEndsAt ? runUntil(call, readingEndsAt, () => readBack(editing)) : TIMED_OUT;
  if (report.state === 'refused') {
    // A later field may have made the value valid, as an end date can for a start date.
    const now = report.isInvalid ? await readAgain() : report;
    const holdsValue = now !== TIMED_OUT && now.state === 'accepted';
    const isValidNow = holdsValue && !editing.field.isInvalid && !editing.field.problem;
    return isValidNow ? ACCEPTED : firstReportOf(step);
  }
  const now = await readAgain();
  if (now === TIMED_OUT) return NOT_READ_AGAIN;
  if (now.state === 'refused') return refused(text`It was set, and later ${now.words}`);
  return now.words ? { state: now.state, words: text`It ${now.words}` } : ACCEPTED;
}

/**
 * Verifying a field may open its list, so those run one at a time. Plain text fields are read in
 * parallel.
 */
async function finalReports(call: TabCall, steps: Step[], schedule: Schedule): Promise<Report[]> {
  const reportOf = (step: Step): Promise<Report> =>
    finalReport(call, step, step === steps.at(-1), schedule);
  const inTurn = new Map<Step, Report>();
  for (const step of steps) {
    const editing = step.attempt?.editing;
    const isPlainText = editing?.field.kind === 'text' && !editing.hasShownPopup;
    if (!isPlainText) inTurn.set(step, await reportOf(step));
  }
  return Promise.all(steps.map((step) => inTurn.get(step) ?? reportOf(step)));
}

function lineOf(target: string, { state, words }: Report): Wording {
  const verdict = own({ accepted: 'set', refused: 'FAILED', unread: 'NOT READ BACK' }[state]);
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

export function codeOf({ code, before, entry }: Editing): string[] {
  return code.length ? code : [`await page.${before.code}.fill(${JSON.stringify(entry.value)});`];
}

async function submit(call: TabCall, editings: Editing[]): Promise<string[]> {
  const isPlainInput = ({ field, hasShownPopup }: Editing): boolean =>
    field.hasTextValue && field.type !== 'textarea' && !hasShownPopup;
  const { field } = editings.findLast(isPlainInput) ?? editings[editings.length - 1];
  return (await pressEnterIn(call, field)) ? [`await page.${field.code}.press('Enter');`] : [];
}

/** The call's arguments are pairs of a target and a value. */
export async function setForm(call: TabCall, submits: boolean): Promise<Outcome> {
  const { request, stock } = call;
  const schedule = scheduleFor(call);
  const hasNewHeldWrite = watchForHeldWrite(call);
  const { steps, stop } = await setAll(call, schedule, hasNewHeldWrite);
  const reports = await finalReports(call, steps, schedule);

  const editings = steps.flatMap(({ attempt }) => attempt?.editing ?? []);
  let error = formError(steps, reports, request.args.length / 2, submits);
  // The last field may have triggered a write.
  if (!error && submits && hasNewHeldWrite())
    error = new AgentError(text`A write waits for the user's yes, so Enter was not pressed.`);
  const submitCode = submits && !error ? await submit(call, editings) : undefined;
  if (submitCode?.length === 0)
    error = new AgentError(
      text`The page changed as it was filled in, so Enter was not pressed. See below whether it has sent the form by itself.`,
    );

  const wasSet = (_: unknown, index: number): boolean =>
    index < reports.length && reports[index].state !== 'refused';
  if (error) call.recorder?.keepOnly(chunk(request.args, 2).filter(wasSet).flat());

  const lines = reports.map((report, index) => lineOf(steps[index].target, report));
  if (stop) lines.push(...stopLine(call, steps.length, stop));
  // `--quiet` hides the lines, but must still show what was not verified or not reached.
  const notes = request.flags.quiet
    ? lines.filter((_, index) => reports[index]?.state === 'unread' || index === reports.length)
    : [];
  const written = steps
    .filter(wasSet)
    .flatMap(({ attempt }) => (attempt?.editing.hasWritten ? attempt.editing : []));
  const code = [...written.flatMap(codeOf), ...(submitCode ?? [])];
  // Near the deadline, settling and reading the page could make the command time out.
  const isOutOfTime = error !== undefined && Date.now() > schedule.lastStartAt;
  return {
    ...done(...(lines.length ? [resultSection(...lines)] : []), ...stock.codeSections(code)),
    ran: !isOutOfTime,
    notes,
    error,
  };
}
