/** The chosen values that a field draws in its box. */

import { closest, isWithin, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isPlaceholder, joinedWords, type SeenText, seenTextsIn } from '../../perception/seen-text';
import { chipOf, iconsIn, isUnseenControl } from './boxes';

/** It stands for chosen values that did not fit. */
const MORE = /^\+ ?\d+( ?(\.\.\.|…))?$/;

export interface DrawnValue {
  words: string;
  box: DOMRect;
  chip?: Element;
}

export function standsForMore({ words }: DrawnValue): boolean {
  return MORE.test(words);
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
  const namers = (control.getAttribute('aria-labelledby') ?? '').split(/\s+/);
  const isInLabel = (holder: Element): boolean =>
    !isWithin(holder, control) &&
    [...selfAndAncestors(holder)].slice(0, 3).some(({ id }) => id && namers.includes(id));
  const isValue = ({ holder, words, box }: SeenText): boolean =>
    box.top < frame.bottom - 2 &&
    box.bottom > frame.top + 2 &&
    /[\p{L}\p{N}\p{Sc}+/,，、%-]|\p{Emoji_Presentation}/u.test(words) &&
    (words !== control.getAttribute('placeholder') || isUnseenControl(control)) &&
    !isInLabel(holder) &&
    !isInOwn(
      holder,
      'label, legend, [role=listbox]:not([aria-orientation=horizontal]), [role=menu]',
    );

  const byChip = new Map<Element | undefined, SeenText[]>();
  for (const text of seenTextsIn(root).filter(isValue)) {
    const chip = chipOf(text.holder, root);
    const isButton = chip && isInOwn(text.holder, 'button') && !iconsIn(chip).length;
    if (isButton || (!chip && isPlaceholder(text, isDisabled))) continue;
    byChip.set(chip, [...(byChip.get(chip) ?? []), text]);
  }
  return [...byChip].map(([chip, texts]) => ({
    words: joinedWords(texts),
    box: texts[0].box,
    chip,
  }));
}
