import { Failure } from '../../contract/errors';
import { ruleText, type Secret, type Settings } from '../../contract/settings';
import { own, text } from '../../contract/text';
import { stringFlag } from '../command/declaration';
import { destinationOf, matchingRule } from '../command/origin-policy';
import { done } from '../command/outcome';
import type { StockOutcome } from '../stock/tools';
import { defineVerb, type ActionOutcome, type TabCall } from './define';
import {
  checkedLater,
  controlAt,
  unlessModal,
  withVerdict,
  type Control,
  type ReadBack,
  type ReadsBack,
} from './support/fields';
import { fillControl, letPageCheck, pressEnterIn } from './support/filling';
import { idOf, type Subject } from './support/subject';
import type { Entry } from './support/text-fields';

const FLAGS = {
  secret: {
    ...stringFlag('type the secret with this name, in place of <text>'),
    replacesArgument: true,
  },
};

type FillCall = TabCall<typeof FLAGS>;

function secretNamed({ secrets }: Settings, name: string): Secret {
  const secret = secrets.find((candidate) => candidate.name === name);
  if (secret) return secret;
  const names = own(secrets.map((other) => other.name).join(', ') || 'none');
  throw new Failure('SECRET_REFUSED', text`There is no secret named "${name}". Secrets: ${names}.`);
}

function assertMayBeTyped({ name, origins }: Secret, frameUrl: string): void {
  const destination = destinationOf(frameUrl);
  if (destination && matchingRule(origins, destination)) return;
  const sites = own(origins.map(ruleText).join(', '));
  const where = destination ? new URL(frameUrl).host : text`a page without an origin`;
  throw new Failure(
    'SECRET_REFUSED',
    text`The secret "${own(name)}" may be typed on ${sites} only, and this field is on ${where}.`,
  );
}

function entryFor({ request, settings, stock }: FillCall, { frame }: Control): Entry {
  if (request.flags.secret) {
    const secret = secretNamed(settings, request.flags.secret);
    // The reader acts only in the document in which it found the field, so no other site can slip in.
    assertMayBeTyped(secret, frame.url());
    return { value: secret.value, isSecret: true };
  }
  const ofStock = stock.configSecret(request.args[1]);
  return { value: ofStock ?? request.args[1], isSecret: ofStock !== undefined };
}

async function narrate(
  { request, stock }: FillCall,
  { located }: Subject,
  submit: boolean,
): Promise<StockOutcome> {
  const { secret } = request.flags;
  if (!secret) return stock.narrate({ ...request, stockFlags: { submit } }, located);
  const code = [`await page.${located.code}.fill(process.env[${JSON.stringify(secret)}]);`];
  if (submit) code.push(`await page.${located.code}.press('Enter');`);
  return done(...stock.codeSections(code));
}

/** A page may correct a value on Enter. Many empty the field instead, which is no news. */
async function changeByEnter(
  { tab }: FillCall,
  control: Control,
  readBack: ReadsBack | undefined,
): Promise<ReadBack> {
  if (control.kind !== 'text' || control.frame.isDetached()) return {};
  const held = await tab.sight.reader.call(control.frame, 'held', idOf(control));
  const problem = held?.value.trim() ? (await readBack?.())?.problem : undefined;
  return problem ? { remark: text`changed after Enter. It ${problem}` } : {};
}

async function submit(
  call: FillCall,
  control: Control,
  readBack: ReadsBack | undefined,
): Promise<ActionOutcome> {
  const notSent = text`Enter was not pressed.`;
  await letPageCheck(call, control);
  const verdict =
    readBack && !call.tab.hasModal ? await readBack() : { problem: text`opened a dialog.` };
  const { problem, remark } = verdict;
  const isSent = !problem && (await pressEnterIn(call, control));
  const outcome = await narrate(call, control.subject, isSent);
  if (isSent) {
    const sent = withVerdict(outcome, control, verdict);
    return {
      ...sent,
      check: async () => withVerdict(sent, control, await changeByEnter(call, control, readBack)),
    };
  }
  if (problem) return withVerdict(outcome, control, { problem: text`${problem} ${notSent}` });
  return withVerdict(outcome, control, {
    remark: text`${remark ?? text`has lost the focus.`} ${notSent}`,
  });
}

export const fill = defineVerb({
  name: 'fill',
  needsTab: true,
  kind: 'act',
  touches: 'itself',
  flags: FLAGS,
  expectsEffect: ({ stockFlags }) => stockFlags.submit === true,
  onlyEdits: ({ stockFlags }) => !stockFlags.submit,

  async run(call) {
    call.tab.assertNoModal();
    const control = await controlAt(call, call.targets[0]);
    const entry = entryFor(call, control);
    const [readBack, outcome] = await Promise.all([
      unlessModal(call, () => fillControl(call, control, entry)),
      narrate(call, control.subject, false),
    ]);
    if (call.request.stockFlags.submit) return submit(call, control, readBack);
    // An editor is selected in order to be read, and a secret's field may have to be hidden.
    const checkOnlyReads = control.kind === 'text' && !entry.isSecret;
    return checkedLater(outcome, control, readBack, { checkOnlyReads });
  },
});
