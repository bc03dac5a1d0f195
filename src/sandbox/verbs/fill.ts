import { Failure } from '../../contract/errors';
import { ruleText } from '../../contract/settings';
import { destinationOf, matchingRule } from '../command/origin-policy';
import type { TabCall } from '../daemon/call';
import { ACTION_TIMEOUT } from './controls';
import { stock } from './stock';

async function fillSecret(
  { step, command, deployment: { settings } }: TabCall,
  name: string,
): Promise<void> {
  const secret = settings.secrets.find((candidate) => candidate.name === name);
  if (!secret)
    throw new Failure(
      'SECRET_REFUSED',
      `There is no secret named "${name}". Secrets: ${settings.secrets.map((other) => other.name).join(', ') || 'none'}.`,
    );
  const { locator, resolved } = await step.locate(command.args[0]);
  // A handle belongs to one document, so a navigation cannot slip another site in between the check and the typing.
  const field = await locator.elementHandle(ACTION_TIMEOUT);
  try {
    const url = (await field?.ownerFrame())?.url() ?? '';
    const destination = destinationOf(url);
    if (!field || !destination || !matchingRule(secret.origins, destination)) {
      const where = destination ? new URL(url).host : 'a page without an origin';
      throw new Failure(
        'SECRET_REFUSED',
        `The secret "${name}" may be typed on ${secret.origins.map(ruleText).join(', ')} only, and this field is on ${where}.`,
      );
    }
    await field.fill(secret.value, ACTION_TIMEOUT);
    if (command.flags.submit) await step.unlessModal(() => field.press('Enter', ACTION_TIMEOUT));
  } finally {
    void field?.dispose().catch(() => undefined);
  }
  step.code(
    `await page.${resolved}.fill(process.env[${JSON.stringify(name)}]);`,
    ...(command.flags.submit ? [`await page.${resolved}.press('Enter');`] : []),
  );
}

export function fill(call: TabCall): Promise<void> {
  const { secret } = call.command.own;
  return secret === undefined ? stock(call) : fillSecret(call, String(secret));
}
