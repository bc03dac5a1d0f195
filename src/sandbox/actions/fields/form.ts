/** Sets several fields, and sends their form only if every one holds its value. */

import { AgentError, Failure } from '../../../shared/text/errors';
import { nested, own, text, type Wording } from '../../../shared/text/text';
import { done, type Outcome, resultSection } from '../../command/outcome';
import { briefErrorText } from '../../stock/runtime/errors';
import { isAboutApproval } from '../approval';
import { explainMiss } from '../targets/explain-miss';
import type { TabCall } from '../call';
import { type Field, fieldAt, type Written } from './field';
import { setField } from './set-field';
import { letPageCheck, pressEnterIn } from './submit';
import { resolveTarget } from '../targets/resolve';

interface SetField extends Written {
  control: Field;
}

/** What came of one field: it was set, or there is an error. */
interface Attempt {
  target: string;
  field?: SetField;
  error?: unknown;
}

interface FieldReport {
  report: Wording;
  isFailure: boolean;
}

async function setOne(call: TabCall, target: string, value: string): Promise<SetField> {
  const { args, flags } = call.request;
  const control = await fieldAt(call, await resolveTarget(call, target));
  // An empty value clears a type-ahead, and a lone one that is submitted is a search box.
  const takesOnlyText =
    control.kind === 'typeahead' && (!value || (flags.submit === true && args.length === 2));
  return { control, ...(await setField(call, control, { value }, takesOnlyText ? 'text' : 'any')) };
}

async function setAll(call: TabCall): Promise<Attempt[]> {
  const {
    request: { args },
    stock,
    tab,
    signal,
  } = call;
  const attempts: Attempt[] = [];
  let isInterrupted = false;
  await stock.unlessModal(async () => {
    for (let index = 0; index < args.length; index += 2) {
      if (isInterrupted || signal.aborted || tab.hasModal) return;
      const target = args[index];
      try {
        attempts.push({ target, field: await setOne(call, target, args[index + 1]) });
      } catch (error) {
        if (isAboutApproval(error)) throw error;
        attempts.push({ target, error: await explainMiss(call, error) });
      }
    }
  });
  // The loop goes on once a dialog is answered, and must then set no more fields.
  isInterrupted = true;
  return [...attempts];
}

async function verdictOn({ tab }: TabCall, { field, error }: Attempt): Promise<FieldReport> {
  if (!field) return { report: text`FAILED. ${nested(briefErrorText(error))}`, isFailure: true };
  if (tab.hasModal || tab.closed || tab.network.navigatingTo)
    return { report: text`set, but not read back`, isFailure: false };
  const { problem, remark } = await field.readBack();
  if (problem) return { report: text`FAILED. It ${problem}`, isFailure: true };
  return { report: remark ? text`set. It ${remark}` : text`set`, isFailure: false };
}

function unsetError(
  attempts: Attempt[],
  unset: number,
  total: number,
  submits: boolean,
): AgentError {
  const consequence = own(submits ? ', so the form was not submitted' : '');
  const cause = text`${unset} of ${total} fields were not set${consequence}.`;
  const refusal = attempts.map(({ error }) => error).find((error) => error instanceof Failure);
  return refusal ? new Failure(refusal.code, cause) : new AgentError(cause);
}

async function submit(call: TabCall, fields: SetField[]): Promise<string[]> {
  const { control } =
    fields.findLast(
      (field) => field.control.kind === 'text' && field.control.type !== 'textarea',
    ) ?? fields[fields.length - 1];
  const isSent = !call.tab.hasModal && (await pressEnterIn(call, control));
  return isSent ? [`await page.${control.code}.press('Enter');`] : [];
}

/** The call's arguments are pairs of a target and a value. */
export async function setForm(call: TabCall, submits: boolean): Promise<Outcome> {
  const {
    request: { args },
    stock,
  } = call;
  const attempts = await setAll(call);
  const fields = attempts.flatMap(({ field }) => field ?? []);
  if (fields.length) await letPageCheck(call, fields[fields.length - 1].control);
  const verdicts: FieldReport[] = [];
  for (const attempt of attempts) verdicts.push(await verdictOn(call, attempt));

  const total = args.length / 2;
  const unset = total - verdicts.filter(({ isFailure }) => !isFailure).length;
  let error = unset ? unsetError(attempts, unset, total, submits) : undefined;
  const submitCode = submits && !error ? await submit(call, fields) : undefined;
  if (submitCode?.length === 0)
    error = new AgentError(
      text`The page changed as it was filled in, so Enter was not pressed. See below whether it has sent the form by itself.`,
    );

  const reports = verdicts.map(({ report }, index) => text`- ${attempts[index].target}: ${report}`);
  const code = [...fields.flatMap((field) => field.code), ...(submitCode ?? [])];
  const sections = reports.length ? [resultSection(...reports)] : [];
  return { ...done(...sections, ...stock.codeSections(code)), error };
}
