import { AgentError, Failure } from '../../contract/errors';
import { nested, own, text, type Text } from '../../contract/text';
import { switchFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { briefErrorText } from '../stock/errors';
import { defineVerb, type TabCall } from './define';
import { isAboutApproval } from './support/approval';
import { explainMiss } from './support/explain-miss';
import { letPageCheck, pressEnterIn } from './support/filling';
import { setField, type SetField } from './support/form-fields';

/** What came of one field: it was set, or there is an error. */
interface Attempt {
  target: string;
  field?: SetField;
  error?: unknown;
}

interface Verdict {
  report: Text;
  isFailure: boolean;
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
        attempts.push({ target, field: await setField(call, target, args[index + 1]) });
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

async function verdictOn({ tab }: TabCall, { field, error }: Attempt): Promise<Verdict> {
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
  return isSent ? [`await page.${control.subject.located.code}.press('Enter');`] : [];
}

export const fillForm = defineVerb({
  name: 'fill-form',
  help: {
    args: '<target> <value> [more...]',
    summary: 'set several fields of any kind',
    details:
      'Give true or false for a checkbox, the label for a select or a radio group, and a path for a file input.',
  },
  needsTab: true,
  kind: 'act',
  touches: 'itself',
  resolvesOwnTargets: true,
  flags: {
    submit: switchFlag('press Enter in the last text field, if every field holds its value'),
  },
  expectsEffect: ({ flags }) => flags.submit === true,

  async run(call) {
    const {
      request: { args, flags },
      stock,
    } = call;
    if (args.length % 2) {
      throw new AgentError(
        text`fill-form takes pairs of a target and a value, and "${args[args.length - 1]}" has no value. Quote a target or a value that has spaces.`,
      );
    }

    const attempts = await setAll(call);
    const fields = attempts.flatMap(({ field }) => field ?? []);
    if (fields.length) await letPageCheck(call, fields[fields.length - 1].control);
    const verdicts: Verdict[] = [];
    for (const attempt of attempts) verdicts.push(await verdictOn(call, attempt));

    const total = args.length / 2;
    const unset = total - verdicts.filter(({ isFailure }) => !isFailure).length;
    let error = unset ? unsetError(attempts, unset, total, flags.submit === true) : undefined;
    const submitCode = flags.submit && !error ? await submit(call, fields) : undefined;
    if (submitCode?.length === 0)
      error = new AgentError(
        text`The page changed as it was filled in, so Enter was not pressed. See below whether it has sent the form by itself.`,
      );

    const reports = verdicts.map(
      ({ report }, index) => text`- ${attempts[index].target}: ${report}`,
    );
    const code = [...fields.flatMap((field) => field.code), ...(submitCode ?? [])];
    const sections = reports.length ? [resultSection(...reports)] : [];
    return { ...done(...sections, ...stock.codeSections(code)), error };
  },
});
