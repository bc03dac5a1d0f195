/** Reads the chosen values that a field renders in its box. */

import { closest, isWithin, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isPlaceholder, joinedWords, type SeenText, seenTextsIn } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import { fold } from '../../protocol/words';
import { chipOf, iconsIn, isCalled, isUnseenControl } from './boxes';
import { hostsOf } from './components';
import { OPENS_LIST } from './controls';
import { inputsIn } from './input-box';
import { comboboxUnder } from './search-overlay';
import { single } from './widget';

export interface DrawnValue {
  words: string;
  box: DOMRect;
  /** The element around the first of the words. */
  holder: Element;
  chip?: Element;
}

/**
 * Whether a list is laid out inside the field's box, and so contains its tokens rather than its
 * options.
 */
export function containsTokens(list: Element, root: Element): boolean {
  if (list === root || !isWithin(list, root)) return false;
  if (list.ariaOrientation === 'horizontal' || comboboxUnder(list)) return true;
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

/** The words of a label that floats inside the field, where a `<label>` wraps the whole field. */
function wrappingLabelOf(control: Element): string | undefined {
  const label = control instanceof HTMLInputElement ? closest(control, 'label') : undefined;
  if (!label) return undefined;
  if (control.ariaLabel) return fold(control.ariaLabel);
  // In a drop-down, a lone text may be the chosen value.
  const texts = control.matches(OPENS_LIST) ? [] : seenTextsIn(label);
  const words = texts.filter(({ holder, words }) => /\p{L}/u.test(words) && !chipOf(holder, label));
  return words.length === 1 ? words[0].words : undefined;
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
  const wrappingLabel = wrappingLabelOf(control);
  const isInLabel = (holder: Element): boolean =>
    !isWithin(holder, control) &&
    [...selfAndAncestors(holder)].slice(0, 3).some(({ id }) => id && labelSources.includes(id));
  // A field may copy its tokens into the placeholder for screen readers.
  const repeatsPlaceholder = (holder: Element, words: string): boolean => {
    if (words !== control.getAttribute('placeholder') || isUnseenControl(control)) return false;
    const chip = chipOf(holder, root);
    return !chip || !isCalled(chip, /^(token|chip|tag)$/);
  };
  const isValue = ({ holder, words, box }: SeenText): boolean =>
    box.top < frame.bottom - 2 &&
    box.bottom > frame.top + 2 &&
    /[\p{L}\p{N}\p{Sc}+/,，、%-]|\p{Emoji_Presentation}/u.test(words) &&
    !repeatsPlaceholder(holder, words) &&
    !hostLabels.includes(words.replace(/\s*\*$/, '')) &&
    words !== wrappingLabel &&
    !isInLabel(holder) &&
    !isInOwn(holder, 'label, legend') &&
    !isInPopupOf(root, holder);

  const byChip = new Map<Element | undefined, SeenText[]>();
  const all = seenTextsIn(root);
  const joinsEnds = ({ words }: SeenText, at: number): boolean =>
    /^[~～–—→]$/.test(words) &&
    [all[at - 1], all[at + 1]].every((end) => /\d/.test(end?.words ?? ''));
  for (const text of all.filter((each, at) => isValue(each) || joinsEnds(each, at))) {
    const chip = chipOf(text.holder, root);
    const isButton = chip && isInOwn(text.holder, 'button') && !iconsIn(chip).length;
    if (isButton || (!chip && isPlaceholder(text, isDisabled))) continue;
    byChip.set(chip, [...(byChip.get(chip) ?? []), text]);
  }
  return [...byChip].map(([chip, texts]) => ({
    // A token may show the comma that ended it.
    words: chip ? joinedWords(texts).replace(/\s*[,，;；×✕]$/, '') : joinedWords(texts),
    box: texts[0].box,
    holder: texts[0].holder,
    chip,
  }));
}
