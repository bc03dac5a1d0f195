/** A checkbox, a radio button or a switch. */

import { isUnseenControl } from '../../in-page/inspector/fields/boxes';
import {
  DECLARED,
  isChecked,
  looksLikeSwitch,
  TOGGLES,
} from '../../in-page/inspector/fields/controls';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { type PageWidget, single } from '../../in-page/inspector/fields/widget';
import { closest, parentOf } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';

/** What is drawn in place of a hidden native control: its label, or the element after it. */
function skinOf(control: Element): Element | undefined {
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
  const parent = parentOf(control);
  const wrapsOnlyThis =
    parent && parent.querySelectorAll(DECLARED).length === 1 && boxOf(parent).height > 2;
  const isSmall = parent && boxOf(parent).height < 64 && boxOf(parent).width < 240;
  if (wrapsOnlyThis && isSmall && isDrawn(control) && !parent.querySelector('button, a'))
    return parent;
  return skinOf(control) ?? control;
}

export const toggle: PageWidget = {
  kind: 'toggle',
  recognise(control) {
    if (control.matches(TOGGLES)) return single(control, toggleRootOf(control));
    const isDrawnSwitch =
      !control.matches('[role=slider], [role=spinbutton]') && looksLikeSwitch(control);
    return isDrawnSwitch ? single(control) : undefined;
  },
  read: ({ control }) => ({ values: [String(isChecked(control))] }),
  facts: ({ control }) => ({ isChecked: isChecked(control) }),
  nameOf: ({ control, root }, builder) =>
    accessibleNameOf(control, builder) || (root === control ? '' : wordsIn(root)),
  labelSides({ root }) {
    const isBoxToTick = boxOf(root).width < 1.4 * boxOf(root).height;
    return isBoxToTick ? ['after', 'before'] : ['before', 'after'];
  },
  roleOf: ({ control }) => (control.matches(TOGGLES) ? undefined : 'switch'),
};
