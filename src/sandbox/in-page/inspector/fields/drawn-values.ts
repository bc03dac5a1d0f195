/** Reads the chosen values that a field renders in its box. */

import { closest, isWithin, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isPlaceholder, joinedWords, type SeenText, seenTextsIn } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import { chipOf, iconsIn, isUnseenControl } from './boxes';
import { hostsOf } from './components';
import { inputsIn } from './input-box';
import { single } from './widget';

export interface DrawnValue {
  words: string;
  box: DOMRect;
  chip?: Element;
}

/**
 * Whether a list is laid out inside the field's box, and so contains its tokens rather than its
 * options.
 */
export function containsTokens(list: Element, root: Element): boolean {
  if (list === root || !isWithin(list, root)) return false;
  if (list.ariaOrientation === 'horizontal') return true;
  const around = [...selfAndAncestors(list)];
  const floats = around
    .slice(0, around.indexOf(root))
    .some((each) => /absolute|fixed/.test(getComputedStyle(each).position));
  const [input] = inputsIn(root);
  const startsAboveInput = input !== undefined && boxOf(list).top < boxOf(input).bottom - 2;
  return !floats && startsAboveInput && isDrawn(list);
}

export function isInPopupOf(root: Element, element: Element): boolean {
  const list = closest(element, '[role=listbox], [role=menu]');
  return list !== undefined && list !== root && isWithin(list, root) && !containsTokens(list, root);
}

export function drawnValuesIn(root: Element, control: Element): DrawnValue[] {
  const frame = boxOf(root);
  const isDisabled =
    control.matches(':disabled') ||
    closest(control, '[aria-disabled=true]') !== undefined ||
    getComputedStyle(root).cursor === 'not-allowed';
  const isInOwn = (holder: Element, selector: string): boolean => {
    const found = closest(holder, selector);
    return found !== undefined && isWithin(found, root) && !isWithin(control, found);
  };
  const labelSources = (control.getAttribute('aria-labelledby') ?? '').split(/\s+/);
  // A label may float inside the box.
  const hostLabels = hostsOf(single(control, root)).map((host) => host.getAttribute('label'));
  const isInLabel = (holder: Element): boolean =>
    !isWithin(holder, control) &&
    [...selfAndAncestors(holder)].slice(0, 3).some(({ id }) => id && labelSources.includes(id));
  const isValue = ({ holder, words, box }: SeenText): boolean =>
    box.top < frame.bottom - 2 &&
    box.bottom > frame.top + 2 &&
    /[\p{L}\p{N}\p{Sc}+/,，、%-]|\p{Emoji_Presentation}/u.test(words) &&
    (words !== control.getAttribute('placeholder') || isUnseenControl(control)) &&
    !hostLabels.includes(words.replace(/\s*\*$/, '')) &&
    !isInLabel(holder) &&
    !isInOwn(holder, 'label, legend') &&
    !isInPopupOf(root, holder);

  const byChip = new Map<Element | undefined, SeenText[]>();
  for (const text of seenTextsIn(root).filter(isValue)) {
    const chip = chipOf(text.holder, root);
    const isButton = chip && isInOwn(text.holder, 'button') && !iconsIn(chip).length;
    if (isButton || (!chip && isPlaceholder(text, isDisabled))) continue;
    byChip.set(chip, [...(byChip.get(chip) ?? []), text]);
  }
  return [...byChip].map(([chip, texts]) => ({
    // A token may show the comma that ended it.
    words: chip ? joinedWords(texts).replace(/\s*[,，;；×✕]$/, '') : joinedWords(texts),
    box: texts[0].box,
    chip,
  }));
}
