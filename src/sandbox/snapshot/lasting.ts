import { LIVE_ROLES } from '../in-page/protocol/roles';
import { Look } from './look';
import { likeliest, matchQuery, parseQuery } from './query';
import { ancestorsOf, isNativeOption, isText, labelOf, type PageNode } from './tree';

/** Finds element names and page messages that are stable enough for a replay. */

const MAX_NAME_CHARS = 60;
const MAX_NEW_LINES = 2;
const POSITIONAL = /aria-ref|\bnth[-=(]|\.(first|last)\(\)|:(first|last)-|\[(\d+|last\(\))\]/;
/** Matches the quoted page text in a locator's code. */
const NAMES = /(name: |hasText: |getBy\w+\()'(?:[^'\\]|\\.)*'/g;

/** A query that finds this element and no other in the look, if there is one. */
export function uniqueQueryFor(
  look: Look,
  { document, ids }: { document: string; ids: number[] },
): string | undefined {
  const node = look.realNodes.find(
    (each) => each.document === document && ids.includes(Math.abs(each.id ?? 0)) && each.ref,
  );
  if (!node) return undefined;
  const name = labelOf(node);
  const role = node.role === 'generic' ? '' : `role=${node.role}`;
  const typed = `${role} ${name && `name="${name.replace(/["\\]/g, '\\$&')}"`}`.trim();
  const query = name.length <= MAX_NAME_CHARS ? parseQuery(typed) : undefined;
  const matches = query ? likeliest(matchQuery(look.realNodes, query), look.realNodes, query) : [];
  return matches.length === 1 && matches[0].node === node ? typed : undefined;
}

/** Whether a selector, or a locator's code, picks an element by its position. */
export function isByPosition(selector: string): boolean {
  return POSITIONAL.test(selector.replace(NAMES, ''));
}

function isSeenText(node: PageNode): boolean {
  return isText(node) && !node.unseen && !node.fieldPart && !isNativeOption(node.parent ?? node);
}

/** The visible texts by line, so that markup within a sentence does not split it. A button is a line of its own. */
function textsByLine(look: Look): PageNode[][] {
  const buttonOf = (node?: PageNode): PageNode | undefined =>
    node?.parent?.role === 'button' ? node.parent : undefined;
  const lines: PageNode[][] = [];
  for (const node of look.shownNodes.filter(isSeenText)) {
    const line = lines.at(-1);
    const isSameLine = !node.gap?.includes('\n') && buttonOf(node) === buttonOf(line?.at(-1));
    if (line && isSameLine) line.push(node);
    else lines.push([node]);
  }
  return lines;
}

function wordsOf(line: PageNode[]): string {
  return line
    .map(({ gap, text }) => `${gap ? ' ' : ''}${text}`)
    .join('')
    .trim();
}

/** A page's visible lines, and the announcements that it still shows. */
export function linesIn(look: Look): string[] {
  const standing = look.announcements.filter(({ isGone }) => !isGone);
  return [...textsByLine(look).map(wordsOf), ...standing.map(({ text }) => text)];
}

/** The message that an action brought: a new notice or, with `mayBePlain`, the first of at most two new lines. */
export function messageBetween(
  before: Look | undefined,
  after: Look,
  { mayBePlain }: { mayBePlain: boolean },
): string | undefined {
  const known = new Set(
    before?.document === after.document ? before.shownNodes.map(({ text }) => text) : [],
  );
  const fresh = textsByLine(after).filter((line) => line.some(({ text }) => !known.has(text)));
  const isNotice = (node: PageNode): boolean =>
    ancestorsOf(node).some(({ role, inNotice }) => inNotice || LIVE_ROLES.has(role));
  const isInRow = (node: PageNode): boolean =>
    ancestorsOf(node).some(({ role }) => /^(row|listitem)$/.test(role));
  const areFew = known.size > 0 && fresh.length <= MAX_NEW_LINES && !fresh.flat().some(isInRow);
  const plain = mayBePlain && areFew ? fresh[0] : undefined;
  const message = fresh.find((line) => line.some(isNotice)) ?? plain;
  return message && wordsOf(message);
}
