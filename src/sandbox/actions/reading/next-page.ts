/** The control that leads to a list's next page. */

import { CONTROL_ROLES } from '../../in-page/protocol/roles';
import { likeliest, parseQuery } from '../../snapshot/query';
import { labelOf } from '../../snapshot/tree';
import { isRef } from '../../stock/runtime/wording';
import type { TabCall } from '../call';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { findMatches, resolveTarget } from '../targets/resolve';

export interface NextTarget {
  target: string;
  /** The control's role when it was first seen. */
  role?: string;
}

export async function nextTargetOf(call: TabCall, target: string): Promise<NextTarget> {
  const control = await nextControl(call, target);
  if (!control || !isRef(control.selector) || parseQuery(target))
    return { target, role: control?.role };
  // A ref does not survive a page change, so replace it with a query or a locator.
  const { role, name, code } = control;
  const hasUsableName = /\p{L}/u.test(name) && role !== 'generic';
  return { target: hasUsableName ? `role=${role} name=${JSON.stringify(name)}` : code, role };
}

/** Undefined if there is none. Of two pagers, above and below the list, it takes the last. */
async function nextControl(call: TabCall, target: string): Promise<PageElement | undefined> {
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

/**
 * Undefined if the control is gone or looks disabled. On the last page it may become plain text.
 */
export async function enabledControl(
  call: TabCall,
  { target, role: firstRole }: NextTarget,
): Promise<PageElement | undefined> {
  const control = await nextControl(call, target);
  if (!control) return undefined;
  const isOnlyWords = /^(link|button)$/.test(firstRole ?? '') && !CONTROL_ROLES.has(control.role);
  const { inspector } = call.tab.looks;
  const isOff =
    isOnlyWords || (await inspector.call(control.frame, 'isSwitchedOff', idOf(control)));
  return isOff ? undefined : control;
}
