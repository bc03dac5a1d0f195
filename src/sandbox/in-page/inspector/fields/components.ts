/** Web components keep a field's label and state on the host, outside the shadow root that has its control. */

import { isWithin, queryAll } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { wordsIn } from '../../perception/text';
import { isDrawn } from '../../perception/visibility';
import type { TreeBuilder } from '../../playwright/tree-builder';
import { NATIVE } from './controls';
import type { Match } from './widget';

/** How much taller than its field a host may be, to fit a label, a hint and an error. */
const MAX_EXTRA_PX = 120;

/** A custom element that forms treat as a control. Its role and value are hidden from the DOM. */
export function isFormAssociated(element: Element): boolean {
  return element.localName.includes('-') && element.matches(':enabled, :disabled');
}

/** The custom elements that wrap only this field, innermost first. */
export function hostsOf({ control, root }: Match): Element[] {
  const hosts = control.localName.includes('-') ? [control] : [];
  const isOtherControl = (other: Element): boolean => !isWithin(other, root) && isDrawn(other);
  for (let scope = control.getRootNode(); scope instanceof ShadowRoot;) {
    const { host } = scope;
    if (boxOf(host).height > boxOf(root).height + MAX_EXTRA_PX) break;
    if (queryAll(host, NATIVE).some(isOtherControl)) break;
    hosts.push(host);
    scope = host.getRootNode();
  }
  return hosts;
}

/** The host's label, which is not part of the accessible name of a control in its shadow root. */
export function labelOfHost(host: Element, builder: TreeBuilder): string {
  if (host.matches('[aria-label], [aria-labelledby]')) return builder.nameOf(host);
  const scope = host.getRootNode() as Document | ShadowRoot;
  const tied = host.id && scope.querySelector(`label[for="${CSS.escape(host.id)}"]`);
  return host.getAttribute('label') || (tied ? wordsIn(tied) : '');
}

export function isHostInvalid(host: Element): boolean {
  const saysInvalid = ({ name, value }: Attr): boolean =>
    /(^|-)invalid$/.test(name) && value !== 'false';
  const hasInvalidState = host.matches(':state(invalid), :state(user-invalid)');
  return (
    hasInvalidState ||
    (isFormAssociated(host) && host.matches(':invalid')) ||
    [...host.attributes].some(saysInvalid)
  );
}
