/** Offers one `row=` target when a result shows a control that only its row distinguishes from others. */
import { countBy, once, sortBy, uniq } from 'es-toolkit';
import { text, word, type Wording } from '../../shared/text/text';
import { PASSWORD_MASK } from '../in-page/protocol/reading';
import { CELL_ROLES } from '../in-page/protocol/roles';
import { fold, withoutClocks } from '../in-page/protocol/words';
import { partText } from './query';
import { cellsOf, isListRow, isTableRow } from './row-text';
import {
  ancestorsOf,
  descendantsOf,
  flatten,
  isText,
  isUsable,
  labelOf,
  type PageNode,
} from './tree';

const MAX_PART_CHARS = 30;
/** These two limits keep the search cheap on a long list. */
const MAX_TRIED = 20;
const MAX_NEIGHBOURS = 10;
const REF = /\[ref=(\w+)\]/g;
/** A name or a code, but no amount, date or row number. */
const KEY = /^(\p{L}|\d{4,}$)/u;
/** `row=` finds no records in these. */
const MENU_ROLES = /^(navigation|menu|menubar|toolbar|tablist)$/;

function isRecord(node: PageNode): boolean {
  if (isTableRow(node)) return !node.children.some(({ role }) => role === 'columnheader');
  return /^(listitem|article)$/.test(node.role) || isListRow(node);
}

function rowAround(control: PageNode): PageNode | undefined {
  const around = ancestorsOf(control);
  if (around.some(({ role }) => MENU_ROLES.test(role))) return undefined;
  const row = around.find(({ role }) => role === 'row') ?? around.find(isRecord);
  return row && isRecord(row) ? row : undefined;
}

function isFitForTarget(words: string): boolean {
  const isMasked = words.includes(PASSWORD_MASK) || words.includes('<secret>');
  return words.length <= MAX_PART_CHARS && !isMasked && words === withoutClocks(words);
}

function controlsIn(row: PageNode): PageNode[] {
  return descendantsOf(row).filter(
    (node) => isUsable(node) && !CELL_ROLES.has(node.role) && !node.fieldPart,
  );
}

/** What follows `row=…` in the control's target, such as `name=Delete` or `column=Qty`. */
function controlPartOf(control: PageNode): string {
  if (control.field && control.column) return partText('column', control.column);
  const name = labelOf(control) || control.hint?.split(', ')[0];
  return name ? partText('name', name) : `role=${control.role}`;
}

/** Links to one address, such as an author's name in each row, need not be told apart. */
function haveSameDestination(one: PageNode, other: PageNode): boolean {
  return /^(?!#|javascript:)./.test(one.url ?? '') && one.address === other.address;
}

/** Whether the control's part of a target is unique in its row, and repeated in another row. */
function needsRow(control: PageNode, row: PageNode, neighbours: PageNode[]): boolean {
  const part = controlPartOf(control);
  const lookalikesIn = (each: PageNode): PageNode[] =>
    controlsIn(each).filter((other) => controlPartOf(other) === part);
  const hasLookalike = (each: PageNode): boolean =>
    lookalikesIn(each).some((lookalike) => !haveSameDestination(control, lookalike));
  return isFitForTarget(part) && lookalikesIn(row).length === 1 && neighbours.some(hasLookalike);
}

/** The texts and values that fill a whole cell, so that `row=` matches them exactly. */
function keyTextsOf(row: PageNode, control: PageNode): string[] {
  const isContent = (node: PageNode): boolean => isText(node) || Boolean(node.value);
  return cellsOf(row).flatMap((cell) => {
    const inside = flatten([cell]);
    const [content, ...more] = inside.filter(isContent);
    const isControl = inside.some((node) => node === control || node.role === 'button');
    if (!content || more.length || isControl || content.unseen || content.mark) return [];
    return fold(content.text ?? content.value ?? '');
  });
}

/** How often each text or value occurs in the page's records. */
function textCountsIn(nodes: PageNode[]): Record<string, number> {
  const inRecords = uniq(flatten(nodes.filter(isRecord)));
  return countBy(inRecords, (node) => fold(node.text ?? node.value ?? ''));
}

/**
 * At most one note, for a control whose ref is in `result`. It adds the row's controls to
 * `offered`, so that each list gets only one such note.
 */
export function rowHintNotes(nodes: PageNode[], result: string, offered: Set<string>): Wording[] {
  const shownRefs = new Set(Array.from(result.matchAll(REF), ([, ref]) => ref));
  const shown = nodes.filter((node) => node.ref && shownRefs.has(node.ref) && isUsable(node));
  // A named control makes a better example than a row's checkbox.
  const inRows = sortBy(shown.filter(rowAround), [(node) => Number(!labelOf(node))]);
  const textCounts = once(() => textCountsIn(nodes));
  for (const control of inRows.slice(0, MAX_TRIED)) {
    const part = controlPartOf(control);
    if (offered.has(part)) continue;
    const row = rowAround(control) as PageNode;
    const neighbours = row.parent?.children.filter((each) => each !== row && isRecord(each)) ?? [];
    if (!needsRow(control, row, neighbours.slice(0, MAX_NEIGHBOURS))) continue;
    const key = keyTextsOf(row, control).find(
      (words) => KEY.test(words) && isFitForTarget(words) && textCounts()[words] === 1,
    );
    if (!key) continue;
    for (const each of controlsIn(row)) offered.add(controlPartOf(each));
    return [text`By row: ${word(`${partText('row', key)} ${part}`)}`];
  }
  return [];
}
