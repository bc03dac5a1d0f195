import type { Locator } from 'playwright-core';
import { AgentError, Failure } from '../../contract/errors';
import { ruleText } from '../../contract/settings';
import type { TabCall } from '../daemon/call';
import { destinationOf, matchingRule } from '../session/origin-policy';
import { stock } from './stock';
import { resolveTarget } from './targets';

export const ACTION_TIMEOUT = { timeout: 5_000 };

export async function click(call: TabCall): Promise<void> {
  const {
    step,
    command: {
      own: { force, trial, timeout },
      args,
    },
    tab,
  } = call;
  // Stock fails at once on a selector that matches nothing yet.
  if (timeout && !/^(f\d+)?e\d+$/.test(args[0])) {
    for (const end = Date.now() + Number(timeout); Date.now() < end && !(await step.locate(args[0]).catch(() => undefined));)
      await tab.page.waitForTimeout(50);
  }
  await stock(call, { ...(force ? { force } : {}), ...(trial ? { trial } : {}), ...(timeout ? { timeout } : {}) });
  if (!trial) return;
  step.code();
  step.say('The element can be clicked. Nothing was clicked.');
}

async function fillSecret({ step, command, deployment: { settings } }: TabCall, name: string): Promise<void> {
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

/** The labels of the options that `wanted` names. A miss lists what there is, where Playwright would only time out. */
export async function optionLabels(select: Locator, wanted: string[], byValueToo: boolean): Promise<{ label: string }[]> {
  const options = await select.evaluate((element) =>
    [...(((element.closest('label')?.control ?? element) as HTMLSelectElement).options ?? [])].map(({ label, value }) => ({
      label,
      value,
    })),
  );
  if (!options.length)
    throw new AgentError('That element is not a select with options. Click it, then click the option that appears.');
  return wanted.map((text) => {
    const found =
      options.find(({ label }) => label === text) ??
      options.find(({ label, value }) => (byValueToo && value === text) || label.toLowerCase() === text.trim().toLowerCase());
    if (found) return { label: found.label };
    throw new AgentError(
      `No option "${text}". Options: ${options
        .slice(0, 20)
        .map(({ label }) => JSON.stringify(label))
        .join(', ')}${options.length > 20 ? ', …' : ''}`,
    );
  });
}

export async function select(call: TabCall): Promise<void> {
  const {
    step,
    command: { own, args },
  } = call;
  if (own.label === undefined) return stock(call);
  const { locator, resolved } = await step.locate(args[0]);
  const [option] = await optionLabels(locator, [String(own.label)], false);
  await step.unlessModal(() => locator.selectOption(option, ACTION_TIMEOUT));
  step.code(`await page.${resolved}.selectOption({ label: ${JSON.stringify(option.label)} });`);
}

export async function scroll(call: TabCall): Promise<void> {
  const {
    step,
    tab,
    command: {
      args: [where],
    },
  } = call;
  if (!/^(up|down|top|bottom)$/.test(where)) {
    const { locator, resolved } = await step.locate(await resolveTarget(call, where));
    await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
    return step.code(`await page.${resolved}.scrollIntoViewIfNeeded();`);
  }
  const { top, end, moved } = await tab.page.evaluate((direction) => {
    const scrolls = (element: Element): boolean => element.scrollHeight > element.clientHeight + 1;
    const area = (element: Element): number => element.clientWidth * element.clientHeight;
    const root = document.scrollingElement ?? document.documentElement;
    // Many applications scroll a pane rather than the page.
    const panes = (): Element[] =>
      [...document.querySelectorAll('*')].filter(
        (element) => scrolls(element) && /auto|scroll/.test(getComputedStyle(element).overflowY),
      );
    const pane = scrolls(root) ? root : (panes().sort((a, b) => area(b) - area(a))[0] ?? root);
    const before = pane.scrollTop;
    const distance = /up|down/.test(direction) ? pane.clientHeight * 0.8 : pane.scrollHeight;
    pane.scrollBy({ top: /up|top/.test(direction) ? -distance : distance, behavior: 'instant' });
    return { top: Math.round(pane.scrollTop), end: pane.scrollHeight - pane.clientHeight, moved: pane.scrollTop !== before };
  }, where);
  step.say(`${moved ? 'Scrolled to' : 'Could not scroll further: at'} ${top} of ${end} px.`);
}
