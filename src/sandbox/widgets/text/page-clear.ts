/** Finds the button that empties a field. */

import { iconsIn, nearAncestors } from '../../in-page/inspector/fields/boxes';
import type { PageTools } from '../../in-page/inspector/fields/widget';
import { selfAndDescendants } from '../../in-page/perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../in-page/perception/geometry';
import { isDrawn } from '../../in-page/perception/visibility';
import type { ElementRef } from '../../in-page/protocol/fields';

const CLEARS = /clear|close|清[除空]|^\s*[×✕✖]/i;

function namesOf(element: Element): string {
  const names = ['class', 'title', 'aria-label', 'part'].map((name) => element.getAttribute(name));
  return [element.textContent, ...names].join(' ');
}

/** It must lie in the field's box. A cross beside the field may delete its row. */
export function clearButtonOf(root: Element, { refTo }: PageTools): ElementRef | undefined {
  const isNamed = (icon: Element): boolean =>
    [...nearAncestors(icon, 1), ...selfAndDescendants(icon)]
      .filter((each) => boxOf(each).width < boxOf(root).width / 2)
      .some((each) => CLEARS.test(namesOf(each)));
  const icons = iconsIn(nearAncestors(root, 1).at(-1) ?? root);
  const button = icons.findLast(
    (icon) => isDrawn(icon) && containsMiddleOf(boxOf(root), boxOf(icon)) && isNamed(icon),
  );
  return button && refTo(button);
}
