import { maxBy } from 'es-toolkit';
import { LIVE_ROLES } from '../in-page/protocol/roles';
import { Look } from './look';
import { likeliest, matchQuery, parseQuery } from './query';
import { ancestorsOf, isNativeOption, isText, labelOf, type PageNode } from './tree';

/** How a script names an element and checks a page, so that both hold on another day. */

const MIN_CHECKED_CHARS = 2;
const MAX_CHECKED_CHARS = 60;
const MAX_NEW_TEXTS = 2;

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
  const query = name.length <= MAX_CHECKED_CHARS ? parseQuery(typed) : undefined;
  const matches = query ? likeliest(matchQuery(look.realNodes, query), look.realNodes, query) : [];
  return matches.length === 1 && matches[0].node === node ? typed : undefined;
}

/** The longest part with no number in it, and none of the values that the agent has typed. */
export function steadyPartOf(words: string, typedValues: string[]): string | undefined {
  const withoutValues = typedValues
    .filter(Boolean)
    .reduce((rest, value) => rest.replaceAll(value, '\n'), words);
  const parts = withoutValues
    .split(/\n|<secret>.*?<\/secret>|[a-z_-]*\d[\w-]*/i)
    .map((part) => part.replace(/^[^\p{L}/]+|[^\p{L}/]+$/gu, ''));
  const longest = maxBy(parts, ({ length }) => length) ?? '';
  return (longest.match(/\p{L}/gu)?.length ?? 0) >= MIN_CHECKED_CHARS
    ? [...longest].slice(0, MAX_CHECKED_CHARS).join('').trim()
    : undefined;
}

function isSeenText(node: PageNode): boolean {
  return isText(node) && !node.unseen && !node.fieldPart && !isNativeOption(node.parent ?? node);
}

/** The visible texts of a page. */
export function textsIn(look: Look): string[] {
  return look.shownNodes.filter(isSeenText).map(({ text }) => text ?? '');
}

/** What a page has to say after an action: a notice, or the one or two texts that are new on it. */
export function messageBetween(before: Look | undefined, after: Look): string | undefined {
  const known = new Set(
    before?.document === after.document ? before.realNodes.map(({ text }) => text) : [],
  );
  const fresh = after.shownNodes.filter((node) => isSeenText(node) && !known.has(node.text));
  const isNotice = (node: PageNode): boolean =>
    ancestorsOf(node).some(({ role, inNotice }) => inNotice || LIVE_ROLES.has(role));
  const isRow = (node: PageNode): boolean =>
    ancestorsOf(node).some(({ role }) => /^(row|listitem)$/.test(role));
  const isLone = known.size > 0 && fresh.length <= MAX_NEW_TEXTS && !fresh.some(isRow);
  return (fresh.find(isNotice) ?? (isLone ? fresh[0] : undefined))?.text;
}
