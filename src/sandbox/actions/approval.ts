/**
 * Holds an action that needs approval. Code that sends input to the page calls this module first.
 */
import { randomUUID } from 'node:crypto';
import type { Frame } from 'playwright-core';
import type { Settings } from '../../shared/protocol/settings';
import { digest } from '../../shared/secrets/digest';
import { listedWordIn } from '../../shared/text/control-words';
import { AgentError, Failure } from '../../shared/text/errors';
import { own, text, type Wording } from '../../shared/text/text';
import { Lease } from '../browser/tabs/lease';
import { Tab } from '../browser/tabs/tab';
import { cliFor } from '../command/errors';
import { destinationOf, matchingRule } from '../command/origin-policy';
import type { Press, Touch } from '../in-page/protocol/press';
import type { Point } from '../in-page/protocol/reading';
import { setHold } from '../session/questions';
import { named } from '../snapshot/naming';
import type { Call, TabCall } from './call';
import { heldPressOf } from './held-press';
import { elementOf, idOf, type PageElement } from './targets/element';
import { targetAt } from './targets/points';

const MODIFIER = /^(Shift|Control|ControlOrMeta|Alt|Meta)(Left|Right)?$/;
const MOVING_KEYS = /^(Tab|Escape|Shift|Control|ControlOrMeta|Alt|Meta)(Left|Right)?$/;
const STEPPING_KEYS = /^(Page(Up|Down)|Home|End|Arrow\w+)$/;
const REACTION_MS = 1_500;
const UNTIL_TOOLTIP = { timeoutMs: REACTION_MS, loadTimeoutMs: REACTION_MS, expectsEffect: false };

/** The leases of the commands that have checked at least one step for approval. */
const checkedLeases = new WeakSet<Lease>();

export interface PressInFrame {
  frame: Frame;
  press: Press;
}

export function keyTouch(key: string): Touch {
  const keys = key.split(/\+(?=.)/);
  const last = keys.pop() ?? '';
  // In `Tab+Enter`, Tab changes what Enter presses, so the target cannot be checked in advance.
  if (!keys.every((modifier) => MODIFIER.test(modifier)))
    throw new AgentError(
      text`Where actions need approval, keys are pressed one at a time. Give each its own \`press\`.`,
    );
  if (STEPPING_KEYS.test(last)) return { by: 'key', effect: 'steps' };
  if (!/^(Numpad)?Enter$|^[\r\n]$/.test(last))
    return { by: 'key', effect: MOVING_KEYS.test(last) ? 'moves' : 'types' };
  return { by: 'key', effect: /(Control|Meta)\w*\+/.test(key) ? 'submits any field' : 'submits' };
}

/** Changes when the document is replaced or its URL changes. */
export function pageIdOf({ watch, page }: Tab): string {
  return digest(`${watch.latest?.document} ${page.url()}`);
}

async function locatePress(tab: Tab, touch: Touch, frame: Frame): Promise<PressInFrame> {
  if (tab.hasModal)
    return { frame, press: { names: tab.state.modals.map(({ description }) => description) } };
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

function listedSiteOf({ settings, tab }: TabCall, frame: Frame): string | undefined {
  return listedSite(settings, tab.page.url()) ?? listedSite(settings, frame.url());
}

function isCoveredByApproval({ approval }: TabCall): boolean {
  return approval !== undefined && approval.isUsed && approval.hold.coversCommand;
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

/**
 * Throws unless the action may run. `otherNames` are more names to check against the policy, such
 * as an option's label.
 */
export async function holdIfNeeded(
  call: TabCall,
  touch: Touch,
  frame = call.tab.page.mainFrame(),
  otherNames: string[] = [],
): Promise<void> {
  const { settings, tab } = call;
  checkedLeases.add(call.lease);
  if (!needsApprovals(call) || isCoveredByApproval(call)) return;
  const located = await locatePress(tab, touch, frame);
  const site = listedSiteOf(call, located.frame);
  const listedWord = listedWordOf(settings, located.press, otherNames);
  if (site) await requireApproval(call, located, text`every change on ${site}`, true);
  else if (listedWord)
    await requireApproval(call, located, text`a control named "${own(listedWord)}"`, false);
}

function listedWordOf(
  { policy }: Settings,
  { names }: Press,
  otherNames: string[] = [],
): string | undefined {
  for (const name of [...names, ...otherNames]) {
    const word = listedWordIn(name, policy.confirm?.controls ?? []);
    if (word) return word;
  }
  return undefined;
}

/** Holds input from a command that has made no approval check, since its target is unknown. */
export async function holdUncheckedInput(call: TabCall): Promise<void> {
  const { tab, lease } = call;
  if (checkedLeases.has(lease)) return;
  const located = await locatePress(tab, { by: 'key', effect: 'moves' }, tab.page.mainFrame());
  await requireApproval(call, located, text`an action that cannot be judged`, true);
  checkedLeases.add(lease);
}

/**
 * Blurs and refocuses the focused field. The press would blur it, and the page may then change its
 * value, so this must happen before the card is made.
 */
async function leaveField({ tab, lease }: TabCall): Promise<void> {
  const { inspector } = tab.looks;
  const { frame } = await locatePress(tab, { by: 'key', effect: 'moves' }, tab.page.mainFrame());
  const field = tab.hasModal ? undefined : await inspector.call(frame, 'leaveField');
  if (!field) return;
  // A later change alters the fingerprint, which voids the approval.
  await lease.letPageReact(REACTION_MS);
  await inspector.call(frame, 'focus', { ...idOf(field), isSilent: true });
}

async function requireApproval(
  call: TabCall,
  located: PressInFrame,
  why: Wording,
  coversCommand: boolean,
): Promise<void> {
  const { tab, approval, browser, caller, typedRequest } = call;
  const { control } = located.press;
  if (!approval || approval.isUsed) await leaveField(call);
  const { held, fingerprint } = await heldPressOf(call, located.frame, located.press);
  if (approval && !approval.isUsed) {
    if (approval.hold.fingerprint !== fingerprint) throw changedSinceApproval();
    approval.isUsed = true;
    return;
  }
  setHold(browser.session, caller.agent, {
    ...held,
    id: randomUUID(),
    request: JSON.stringify(typedRequest),
    cwd: call.cwd,
    tabId: tab.id,
    page: pageIdOf(tab),
    fingerprint,
    coversCommand,
  });
  const what = control ? text` on ${named(control)}` : text``;
  throw new Failure(
    'APPROVAL_NEEDED',
    text`\`${own(call.request.verb)}\`${what} was held, and did not run: ${why} needs the user's yes.`,
    text`To ask the user, run this as a call of its own: ${cliFor(call.browser.name)} confirm`,
  );
}

/** Like `holdIfNeeded`, for whichever element is at `point`. */
export async function holdPressAt(call: TabCall, point: Point): Promise<void> {
  if (!needsApprovals(call)) return;
  const hit = await elementOf(call, await targetAt(call.tab, point));
  const touch: Touch = { by: 'click', element: idOf(hit) };
  const { press } = await locatePress(call.tab, touch, hit.frame);
  if (!press.isWordless) return holdIfNeeded(call, touch, hit.frame);

  // The control's only name may be a tooltip, so hover and wait for one.
  await call.tab.page.mouse.move(point.x, point.y);
  const { state } = await call.lease.settle(UNTIL_TOOLTIP);
  const located = await locatePress(call.tab, touch, hit.frame);
  const needsApprovalAnyway =
    listedSiteOf(call, located.frame) || listedWordOf(call.settings, located.press);
  if (state === 'settled' || needsApprovalAnyway || isCoveredByApproval(call))
    return holdIfNeeded(call, touch, hit.frame);
  checkedLeases.add(call.lease);
  await requireApproval(call, located, text`a control whose name is still loading`, false);
}

export function isAboutApproval(error: unknown): boolean {
  return (
    error instanceof Failure && (error.code === 'APPROVAL_NEEDED' || error.code === 'NOT_APPROVED')
  );
}

export function holdChangeOf(
  call: TabCall,
  field: PageElement,
  otherNames?: string[],
): Promise<void> {
  return holdIfNeeded(call, { by: 'change', element: idOf(field) }, field.frame, otherNames);
}
