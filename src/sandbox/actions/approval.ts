/** Holds an action that needs a person's yes. Each way of reaching the page asks here just before it does. */
import { randomUUID } from 'node:crypto';
import type { Frame } from 'playwright-core';
import { listedWordIn } from '../../shared/text/control-words';
import { digest } from '../../shared/secrets/digest';
import { AgentError, Failure } from '../../shared/text/errors';
import { maskValues } from '../../shared/secrets/mask';
import { clip } from '../../shared/text/print';
import type { HeldAction } from '../../shared/protocol/questions';
import type { Settings } from '../../shared/protocol/settings';
import { shellWord } from '../../shared/text/shell-word';
import { own, type Wording, text } from '../../shared/text/text';
import { Lease } from '../browser/tabs/lease';
import { Tab } from '../browser/tabs/tab';
import { cliFor } from '../command/errors';
import { destinationOf, matchingRule } from '../command/origin-policy';
import { flagWords, type StockFlagValue } from '../command/request';
import { originOf, withoutQuery } from '../command/urls';
import { named } from '../snapshot/naming';
import type { Press, Touch } from '../in-page/protocol/press';
import type { Point } from '../in-page/protocol/reading';
import { setHold } from '../session/questions';
import type { Call, TabCall } from './call';
import { elementOf, idOf, type PageElement } from './targets/element';
import { targetAt } from './targets/points';

const MAX_VALUE_CHARS = 200;
const MODIFIER = /^(Shift|Control|ControlOrMeta|Alt|Meta)(Left|Right)?$/;
const MOVING_KEYS =
  /^(Tab|Escape|Shift|Control|ControlOrMeta|Alt|Meta|Page(Up|Down)|Home|End|Arrow\w+)(Left|Right)?$/;

/** The commands that have asked for at least one step, known by their turn on the tab. */
const haveAsked = new WeakSet<Lease>();

interface PressInFrame {
  frame: Frame;
  press: Press;
}

export function keyTouch(key: string): Touch {
  const keys = key.split(/\+(?=.)/);
  const last = keys.pop() ?? '';
  // In `Tab+Enter`, the first key decides what the second presses.
  if (!keys.every((held) => MODIFIER.test(held)))
    throw new AgentError(
      text`Where actions need approval, keys are pressed one at a time. Give each its own \`press\`.`,
    );
  if (!/^(Numpad)?Enter$|^[\r\n]$/.test(last))
    return { by: 'key', effect: MOVING_KEYS.test(last) ? 'moves' : 'types' };
  return { by: 'key', effect: /(Control|Meta)\w*\+/.test(key) ? 'submits any field' : 'submits' };
}

/** Changes when the page is replaced, or moves to another address. */
export function pageIdOf({ watch, page }: Tab): string {
  return digest(`${watch.latest?.document} ${page.url()}`);
}

async function locatePress(tab: Tab, touch: Touch, frame: Frame): Promise<PressInFrame> {
  if (tab.hasModal) {
    const context = tab.state.modals.map(({ description }) => description).join();
    return { frame, press: { names: [], values: [['Dialog', context]], context } };
  }
  const press = await tab.looks.inspector.call(frame, 'pressOf', touch);
  const inner =
    press.innerFrame &&
    !('element' in touch) &&
    (await tab.looks.frameInside(frame, press.innerFrame));
  return inner ? locatePress(tab, touch, inner) : { frame, press };
}

function listedSite({ policy }: Settings, url: string): string | undefined {
  const destination = destinationOf(url);
  return destination && matchingRule(policy.confirm?.origins ?? [], destination)
    ? new URL(url).host
    : undefined;
}

/** The command as it was typed, unless it may hold a password. */
function describeAction(
  { verb, args, flags, stockFlags }: TabCall['request'],
  { hasPassword }: Press,
): string {
  const given = Object.entries({ ...stockFlags, ...flags }).filter(
    ([name]) => name !== 'tab' && name !== 'quiet',
  );
  const words = hasPassword ? [] : args.map(shellWord);
  return [
    verb,
    ...words,
    ...flagWords(Object.fromEntries(given) as Record<string, StockFlagValue>),
  ].join(' ');
}

function hold(
  call: TabCall,
  { frame, press }: PressInFrame,
  fingerprint: string,
  coversCommand: boolean,
): void {
  const { browser, tab, caller, typedRequest } = call;
  const safe = (words: string): string => clip(browser.mask(words), MAX_VALUE_CHARS);
  const { control } = press;
  const values = maskValues(
    press.values.map(([, value]) => value),
    browser.mask,
  );
  const held: HeldAction = {
    verb: typedRequest.verb,
    action: safe(describeAction(typedRequest, press)),
    control: control && safe(`${control.role} ${control.name || press.names.at(-1) || ''}`.trim()),
    origins: [
      ...new Set(
        [frame.url(), tab.page.url()].map((url) => safe(originOf(url) ?? withoutQuery(url))),
      ),
    ],
    values: press.values.map(([label], index) => [safe(label), safe(values[index])]),
  };
  const where = { cwd: call.cwd, tabId: tab.id, page: pageIdOf(tab) };
  setHold(browser.session, caller.agent, {
    ...held,
    ...where,
    id: randomUUID(),
    request: JSON.stringify(typedRequest),
    fingerprint,
    coversCommand,
  });
}

export function changedSinceApproval(): Failure {
  return new Failure(
    'NOT_APPROVED',
    text`The page or the control has changed since the user was asked, so the action did not run.`,
    text`Look at the page. If the action is still right, give it again, and the user will be asked anew.`,
  );
}

export function needsApprovals({ settings }: Pick<Call, 'settings'>): boolean {
  return settings.policy.confirm !== undefined;
}

/** Throws unless the action may run. `alsoNamed` are other words for what it presses, such as an option's label. */
export async function holdIfNeeded(
  call: TabCall,
  touch: Touch,
  frame = call.tab.page.mainFrame(),
  alsoNamed: string[] = [],
): Promise<void> {
  const { settings, tab, approval } = call;
  haveAsked.add(call.lease);
  if (!needsApprovals(call) || (approval?.isUsed && approval.hold.coversCommand)) return;
  const located = await locatePress(tab, touch, frame);
  const site = listedSite(settings, tab.page.url()) ?? listedSite(settings, located.frame.url());
  const listedWord = [...located.press.names, ...alsoNamed]
    .map((name) => listedWordIn(name, settings.policy.confirm?.controls ?? []))
    .find(Boolean);
  if (site) requireYes(call, located, text`every change on ${site}`, true);
  else if (listedWord) requireYes(call, located, text`a control named "${own(listedWord)}"`, false);
}

/** Nothing is known of what such input presses, so it always needs a yes. */
export async function holdUnlessAsked(call: TabCall): Promise<void> {
  const { tab, lease } = call;
  if (haveAsked.has(lease)) return;
  const located = await locatePress(tab, { by: 'key', effect: 'moves' }, tab.page.mainFrame());
  requireYes(call, located, text`an action that cannot be judged`, true);
  haveAsked.add(lease);
}

function requireYes(
  call: TabCall,
  located: PressInFrame,
  why: Wording,
  coversCommand: boolean,
): void {
  const { tab, approval } = call;
  const { control, names, context } = located.press;
  const fingerprint = digest(
    JSON.stringify([pageIdOf(tab), control?.document, control?.id, names, context]),
    32,
  );
  if (approval && !approval.isUsed) {
    if (approval.hold.fingerprint !== fingerprint) throw changedSinceApproval();
    approval.isUsed = true;
    return;
  }
  hold(call, located, fingerprint, coversCommand);
  const what = control ? text` on ${named(control)}` : text``;
  throw new Failure(
    'APPROVAL_NEEDED',
    text`\`${own(call.request.verb)}\`${what} was held, and did not run: ${why} needs the user's yes.`,
    text`To ask the user, run this as a call of its own: ${cliFor(call.browser.name)} confirm`,
  );
}

/** For a press at a point of the page, whatever lies there. */
export async function holdPressAt(call: TabCall, point: Point): Promise<void> {
  if (!needsApprovals(call)) return;
  const hit = await elementOf(call, await targetAt(call.tab, point));
  await holdIfNeeded(call, { by: 'click', element: idOf(hit) }, hit.frame);
}

export function isAboutApproval(error: unknown): boolean {
  return (
    error instanceof Failure && (error.code === 'APPROVAL_NEEDED' || error.code === 'NOT_APPROVED')
  );
}

export function holdChangeOf(
  call: TabCall,
  field: PageElement,
  alsoNamed?: string[],
): Promise<void> {
  return holdIfNeeded(call, { by: 'change', element: idOf(field) }, field.frame, alsoNamed);
}
