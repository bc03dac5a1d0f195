/** A checkbox, a radio button or a switch. */

import {
  hasBox,
  isCalled,
  isUnseenControl,
  nearAncestors,
} from '../../in-page/inspector/fields/boxes';
import { DECLARED, isChecked, isRadio, TOGGLES } from '../../in-page/inspector/fields/controls';
import { knobOf } from '../../in-page/inspector/fields/drawn-state';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { type Match, type PageWidget, single } from '../../in-page/inspector/fields/widget';
import { closest, queryAll } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';
import { looksLikeToggle, mayBeToggle } from './page-looks';

/** The visible stand-in for a hidden native control: its label, or the element after it. */
function standInOf(control: Element): Element | undefined {
  const label = [...((control as HTMLInputElement).labels ?? [])].find(isDrawn);
  const next = control.nextElementSibling;
  return (
    label ??
    (next && !next.matches('button, a') && isDrawn(next) && boxOf(next).height > 0
      ? next
      : undefined)
  );
}

function toggleRootOf(control: Element): Element {
  const label = closest(control, 'label');
  if (label) return label;
  if (!isUnseenControl(control)) return control;
  // A wrapper that hides the control from sight may lie between it and its stand-in.
  const [wrapper, outer] = nearAncestors(control, 2).filter(hasBox);
  const isClipped = wrapper && boxOf(wrapper).width <= 2 && boxOf(wrapper).height <= 2;
  const parent = isClipped && !standInOf(control) ? outer : wrapper;
  const isSmall = parent && boxOf(parent).height < 64 && boxOf(parent).width < 240;
  const wrapsOnlyThis =
    isSmall && queryAll(parent, DECLARED).length === 1 && boxOf(parent).height > 2;
  if (wrapsOnlyThis && isDrawn(control) && !parent.querySelector('button, a')) return parent;
  return standInOf(control) ?? control;
}

/** The text on a switch is its state, such as "On", and not its label. */
function showsItsLabel(control: Element, root: Element): boolean {
  if (root === control) return isCalled(control, /^(checkbox|radio)$/);
  return !knobOf(root);
}

function roleOf({ control }: Match): string | undefined {
  if (control.matches(TOGGLES)) return undefined;
  if (isRadio(control)) return 'radio';
  return isCalled(control, /^checkbox$/) ? 'checkbox' : 'switch';
}

export const toggle: PageWidget = {
  kind: 'toggle',
  isCheckable: true,
  looksLike: looksLikeToggle,
  mayBe: mayBeToggle,
  recognise(control) {
    if (control.matches(TOGGLES)) return single(control, toggleRootOf(control));
    const isToggle =
      !control.matches(DECLARED) && (looksLikeToggle(control) || mayBeToggle(control));
    return isToggle ? single(control) : undefined;
  },
  read: ({ control }) => ({ values: [String(isChecked(control))] }),
  facts: ({ control }) => ({
    isChecked: isChecked(control),
    isGuessed: !control.matches(TOGGLES) && !knobOf(control),
  }),
  nameOf: ({ control, root }, builder) =>
    accessibleNameOf(control, builder) || (showsItsLabel(control, root) ? wordsIn(root) : ''),
  labelSides({ root }) {
    const isSquare = boxOf(root).width < 1.4 * boxOf(root).height;
    return isSquare ? ['after', 'before'] : ['before', 'after'];
  },
  roleOf,
  isPressedByLabel: ({ control, root }) => root === control,
};
