import { text } from '../../shared/text/text';
import { type TabCall, unlessModal } from '../actions/call';
import { type Entry, type Field, fieldAt, refused, withReport } from '../actions/fields/field';
import { secretEntry } from '../actions/fields/secrets';
import { replacementIn } from '../widgets/editor-part/replace-words';
import { outcomeOf, setField } from '../widgets/set-field';
import { submitFrom } from '../widgets/submit';
import { stringFlag } from '../command/declaration';
import { UsageError } from '../command/errors';
import { done } from '../command/outcome';
import type { StockOutcome } from '../stock/runtime/tools';
import { defineVerb } from './define';

const FLAGS = {
  secret: {
    ...stringFlag('type the secret with this name, in place of <text>'),
    replacesArgument: true,
  },
  replace: stringFlag('change only these words, which must occur once, to <text>'),
};

type FillCall = TabCall<typeof FLAGS>;

async function entryFor(call: FillCall, field: Field): Promise<Entry> {
  const { request, stock } = call;
  if (request.flags.secret) return secretEntry(call, request.flags.secret, field);
  const ofStock = stock.configSecret(request.args[1]);
  return { value: ofStock ?? request.args[1], mode: 'text', isSecret: ofStock !== undefined };
}

/** The field to set and its value. With `--replace`, that may be the field's whole new text. */
async function changeFor(call: FillCall): Promise<[Field, Entry]> {
  const { flags, stockFlags } = call.request;
  const field = await fieldAt(call, call.targets[0]);
  const entry = { ...(await entryFor(call, field)), isSubmitted: stockFlags.submit === true };
  if (flags.replace === undefined) return [field, entry];
  if (entry.isSecret)
    throw new UsageError(text`A secret fills a whole field. Leave out --replace.`);
  if (!flags.replace.trim()) throw new UsageError(text`--replace needs the words to change.`);
  return replacementIn(call, field, entry, flags.replace);
}

/** Playwright has no call for a part of an editor, so its code selects the words by the browser's search. */
function codeForWords(field: Field, { replaces, value }: Entry): string[] {
  return [
    `await page.${field.code}.click();`,
    `await page.${field.code}.evaluate((element, words) => { getSelection().collapse(element, 0); window.find(words, true); }, ${JSON.stringify(replaces)});`,
    `await page.keyboard.insertText(${JSON.stringify(value)});`,
  ];
}

async function narrate(
  { request, stock }: FillCall,
  [field, entry]: [Field, Entry],
  submit: boolean,
): Promise<StockOutcome> {
  const { secret, replace } = request.flags;
  const args = replace ? [request.args[0], entry.value] : request.args;
  if (!secret && !entry.replaces)
    return stock.narrate({ ...request, args, stockFlags: { submit } }, field);
  const code = secret
    ? [`await page.${field.code}.fill(process.env[${JSON.stringify(secret)}]);`]
    : codeForWords(field, entry);
  if (submit) code.push(`await page.${field.code}.press('Enter');`);
  return done(...stock.codeSections(code));
}

export const fill = defineVerb({
  name: 'fill',
  needsTab: true,
  kind: 'act',
  touches: 'in steps',
  setsField: true,
  flags: FLAGS,
  expectsEffect: ({ stockFlags }) => stockFlags.submit === true,

  async run(call) {
    call.tab.assertNoModal();
    const change = await changeFor(call);
    const [field, entry] = change;
    const [attempt, narrated] = await Promise.all([
      unlessModal(call, () => setField(call, field, entry)),
      narrate(call, change, false),
    ]);
    if (!entry.isSubmitted) return outcomeOf(narrated, attempt);
    if (!attempt)
      return withReport(narrated, field, refused(text`opened a dialog. Enter was not pressed.`));
    return submitFrom(attempt, (isSent) => narrate(call, change, isSent));
  },
});
