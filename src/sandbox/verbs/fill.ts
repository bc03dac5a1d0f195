import { text } from '../../shared/text/text';
import { type TabCall, unlessModal } from '../actions/call';
import { type Entry, type Field, fieldAt, refused, withReport } from '../actions/fields/field';
import { secretEntry } from '../actions/fields/secrets';
import { outcomeOf, setField } from '../widgets/set-field';
import { submitFrom } from '../widgets/submit';
import { stringFlag } from '../command/declaration';
import { done } from '../command/outcome';
import type { StockOutcome } from '../stock/runtime/tools';
import { defineVerb } from './define';

const FLAGS = {
  secret: {
    ...stringFlag('type the secret with this name, in place of <text>'),
    replacesArgument: true,
  },
};

type FillCall = TabCall<typeof FLAGS>;

async function entryFor(call: FillCall, field: Field): Promise<Entry> {
  const { request, stock } = call;
  if (request.flags.secret) return secretEntry(call, request.flags.secret, field);
  const ofStock = stock.configSecret(request.args[1]);
  return { value: ofStock ?? request.args[1], manner: 'text', isSecret: ofStock !== undefined };
}

async function narrate(
  { request, stock }: FillCall,
  field: Field,
  submit: boolean,
): Promise<StockOutcome> {
  const { secret } = request.flags;
  if (!secret) return stock.narrate({ ...request, stockFlags: { submit } }, field);
  const code = [`await page.${field.code}.fill(process.env[${JSON.stringify(secret)}]);`];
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
    const field = await fieldAt(call, call.targets[0]);
    const isSubmitted = call.request.stockFlags.submit === true;
    const entry = { ...(await entryFor(call, field)), isSubmitted };
    const [attempt, narrated] = await Promise.all([
      unlessModal(call, () => setField(call, field, entry)),
      narrate(call, field, false),
    ]);
    if (!isSubmitted) return outcomeOf(narrated, attempt);
    if (!attempt)
      return withReport(narrated, field, refused(text`opened a dialog. Enter was not pressed.`));
    return submitFrom(attempt, (isSent) => narrate(call, field, isSent));
  },
});
