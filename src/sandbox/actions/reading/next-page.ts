/** The control that leads to a list's next page. */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { likeliest, parseQuery } from '../../snapshot/query';
import { labelOf } from '../../snapshot/tree';
import { isRef } from '../../stock/runtime/wording';
import type { TabCall } from '../call';
import { clickOn } from '../pointer/click';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { findMatches, resolveTarget } from '../targets/resolve';
import { watchAsAction } from './row-walk';

const UNTIL_LOADED = { boundMs: 10_000, loadBoundMs: 15_000, expectsEffect: true };

/** A ref ends with its page, so the control is named again by what it is. */
export async function lastingTarget(call: TabCall, target: string): Promise<string> {
  const control = await nextControl(call, target);
  if (!control || !isRef(control.selector) || parseQuery(target)) return target;
  const isTelling = /\p{L}/u.test(control.name) && control.role !== 'generic';
  return isTelling ? `role=${control.role} name=${JSON.stringify(control.name)}` : control.code;
}

/** Undefined when there is none. A page may have one above its list and one below. */
export async function nextControl(call: TabCall, target: string): Promise<PageElement | undefined> {
  const query = parseQuery(target);
  if (query) {
    const { look, matches } = await findMatches(call.tab, query);
    const likely = likeliest(matches, look.realNodes, query).filter(({ node }) => node.ref);
    if (new Set(likely.map(({ node }) => labelOf(node))).size > 1)
      await resolveTarget(call, target);
    const ref = likely.at(-1)?.node.ref;
    return ref ? elementOf(call, { selector: ref }) : undefined;
  }
  const { selector } = await resolveTarget(call, target);
  const located = await call.stock.locateUnchecked(selector);
  const locator = located.locator.filter({ visible: true }).last();
  const found = await call.tab.looks.identify(locator);
  return found && { ...found, ...located, locator, selector };
}

/** False when the control is gone or disabled. */
export async function pressNext(call: TabCall, target: string): Promise<boolean> {
  const control = await nextControl(call, target);
  if (
    !control ||
    (await call.tab.looks.inspector.call(control.frame, 'isSwitchedOff', idOf(control)))
  )
    return false;
  await watchAsAction(call);
  await clickOn(call, control);
  const settlement = await call.lease.settle(UNTIL_LOADED);
  call.tab.assertNoModal();
  if (settlement.state === 'pending' && call.tab.network.navigatingTo)
    throw new AgentError(text`The next page is still loading: ${settlement.work[0]}`);
  return true;
}
