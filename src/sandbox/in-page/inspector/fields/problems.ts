/** Reads a field's validation state and error message. */

import { isRed } from '../../perception/colour';
import { classesOf, closest, parentOf, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { joinedWords, seenTextsIn, textNodesIn } from '../../perception/seen-text';
import { hostsOf, isHostInvalid } from './components';
import { MAX_STEPS, nodesBeside, textsBeside } from './texts-beside';
import type { PageField } from './widget';

const MAX_GAP_BELOW_PX = 36;

/** A cheap check that avoids measuring the texts around most fields. */
function hasRedTextNear(root: Element): boolean {
  const isInRed = (node: Text): boolean => isRed(getComputedStyle(parentOf(node) ?? root).color);
  return [...textNodesIn(root, MAX_STEPS), ...nodesBeside(root, 'after')].some(isInRed);
}

function hasAriaInvalid({ control, root }: PageField): boolean {
  return control.matches('[aria-invalid=true]') || root.matches('[aria-invalid=true]');
}

export function isMarkedInvalid(field: PageField): boolean {
  return hasAriaInvalid(field) || hostsOf(field).some(isHostInvalid);
}

/**
 * The error text that the field's ARIA attributes refer to, or else text just after the field that is red or named as an error.
 */
export function problemOf(field: PageField): string | undefined {
  const { control, root } = field;
  const scope = control.getRootNode() as Document;
  const pointedAt = ['aria-errormessage', 'aria-describedby']
    .flatMap((name) => (hasAriaInvalid(field) && control.getAttribute(name)?.split(/\s+/)) || [])
    .flatMap((id) => scope.getElementById(id) ?? [])
    .map((element) => joinedWords(seenTextsIn(element)));
  if (pointedAt.some(Boolean)) return pointedAt.find(Boolean);
  const isMarked = isMarkedInvalid(field);
  if (!isMarked && !hasRedTextNear(root)) return undefined;

  // An absolutely positioned error text may be inside the field's own wrapper.
  const hanging =
    root === control
      ? []
      : seenTextsIn(root).filter(({ box }) => box.top >= boxOf(root).bottom - 2);
  for (const { holder, words, box } of hanging.length ? hanging : textsBeside(root, 'after')) {
    if (box.top - boxOf(root).bottom > MAX_GAP_BELOW_PX) break;
    if (!/\p{L}/u.test(words) || closest(holder, 'a, button')) continue;
    const isNamedError = (levels: number): boolean =>
      [...selfAndAncestors(holder)]
        .slice(0, levels)
        .some(
          (each) => each.role === 'alert' || /error|invalid|feedback|danger/i.test(classesOf(each)),
        );
    const isError = isRed(getComputedStyle(holder).color)
      ? isMarked || isNamedError(4) || isRed(getComputedStyle(root).borderBottomColor)
      : isMarked && isNamedError(2);
    if (isError) return joinedWords(seenTextsIn(holder));
  }
  return undefined;
}
