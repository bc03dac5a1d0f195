/** Describes a cell that shows an icon instead of text. */

import { query, selfAndDescendants, textContentOf } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isDrawn } from '../../perception/visibility';
import { TreeBuilder } from '../../playwright/tree-builder';
import { fold } from '../../protocol/words';
import { hintFor, SHAPES } from '../hints';

const MAX_ICON_PX = 48;
const PICTURES = 'img, [role=img], svg, i, [class*=icon i]';
const CONTROLS = 'a[href], button, [role=button], [role=link]';
const TICK = /\b(check|checkmark|tick|success|done|yes|ok|true)\b/i;
const CROSS = /\b(close|cross|times|xmark|fail|failed|cancel|clear|no|false)\b|\bx$/i;

function isIcon(element: Element): boolean {
  const { width, height } = boxOf(element);
  return Math.min(width, height) > 0 && Math.max(width, height) <= MAX_ICON_PX;
}

/**
 * ✓ or ✗ if the icon's class or file name says so. Otherwise `[icon]`, with a hint if there is one.
 */
function guessAt(icon: Element): string {
  const shape = icon.querySelector(SHAPES);
  const ligatures = [fold(icon.textContent ?? '')];
  const hint = hintFor(icon, ligatures) ?? (shape && hintFor(shape, []));
  if (!hint) return '[icon]';
  const words = hint.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ');
  const isTick = TICK.test(words);
  // Names such as "check-box-blank" or "not-done" contain a tick word but are not ticks.
  const isPlain = isTick !== CROSS.test(words) && !/\b(box|blank|not|un|off)\b/i.test(words);
  if (!isPlain) return `[icon: ${hint}]`;
  return isTick ? '✓' : '✗';
}

export function hasOnlyIcon(cell: Element): boolean {
  return !textContentOf(cell) && !!query(cell, PICTURES) && !query(cell, CONTROLS);
}

/**
 * The text for a cell that has only images. An unnamed icon in a control is ignored, since it is
 * not data.
 */
export function pictureTextOf(cell: Element, builder: TreeBuilder, isHeading: boolean): string {
  const inside = [...selfAndDescendants(cell)];
  const marked = inside.find(({ ariaChecked }) => ariaChecked);
  if (marked && !isHeading) return String(marked.ariaChecked);
  const pictures = inside.slice(1).filter((each) => each.matches(PICTURES) && isDrawn(each));
  const name = pictures.map((picture) => builder.nameOf(picture)).find(Boolean);
  if (name) return name;
  // A heading that is only an icon is named by its tooltip.
  if (isHeading) return fold(query(cell, '[title]')?.getAttribute('title') ?? '');
  if (inside.some((each) => each.matches(CONTROLS))) return '';
  const icon = pictures.find(isIcon);
  return icon ? guessAt(icon) : '';
}
