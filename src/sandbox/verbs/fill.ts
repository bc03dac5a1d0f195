import { Failure } from '../../contract/errors';
import { ruleText, type Secret, type Settings } from '../../contract/settings';
import { own, text } from '../../contract/text';
import { stringFlag } from '../command/declaration';
import { destinationOf, matchingRule } from '../command/origin-policy';
import { done, type Outcome } from '../command/outcome';
import { defineVerb, type TabCall } from './define';
import { ACTION_TIMEOUT, explainReadOnly } from './support/controls';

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

async function fillSecret({ request, stock }: TabCall, secret: Secret): Promise<Outcome> {
  const { locator, code } = await stock.locate(request.args[0]);
  const codeLines = [`await page.${code}.fill(process.env[${JSON.stringify(secret.name)}]);`];
  // A handle belongs to one document, so a navigation cannot slip another site in between the check and the typing.
  const field = await locator.elementHandle(ACTION_TIMEOUT);
  try {
    assertMayBeTyped(secret, (await field?.ownerFrame())?.url() ?? '');
    await field?.fill(secret.value, ACTION_TIMEOUT);
    if (request.stockFlags.submit) {
      await stock.unlessModal(async () => field?.press('Enter', ACTION_TIMEOUT));
      codeLines.push(`await page.${code}.press('Enter');`);
    }
  } finally {
    field?.dispose().catch(() => undefined);
  }
  return done(...stock.codeSections(codeLines));
}

export const fill = defineVerb({
  name: 'fill',
  needsTab: true,
  kind: 'act',
  flags: {
    secret: {
      ...stringFlag('type the secret with this name, in place of <text>'),
      replacesArgument: true,
    },
  },
  expectsEffect: ({ stockFlags }) => stockFlags.submit === true,

  async run(call) {
    const { request, stock, settings } = call;
    const name = request.flags.secret;
    try {
      return await (name ? fillSecret(call, secretNamed(settings, name)) : stock.run(request));
    } catch (error) {
      throw explainReadOnly(error);
    }
  },
});
