import { AgentError } from '../../shared/text/errors';
import { text as message, word } from '../../shared/text/text';
import type { Query } from '../in-page/protocol/reading';
import { CONTROL_ROLES, NAMED_BY_CONTENT } from '../in-page/protocol/roles';
import { openDialogIn } from './summary';
import {
  ancestorsOf,
  contentOf,
  isNativeOption,
  isText,
  isUsable,
  labelOf,
  type PageNode,
  seenTextOf,
} from './tree';
import { type Fits, fitting, fold, patternOf } from '../in-page/protocol/words';

export interface Match {
  node: PageNode;
  /** What matched, from the strongest kind of match to the weakest. */
  by: 'name' | 'text' | 'hint' | 'value';
  /** For a match by text, the first text node of the match. */
  text?: PageNode;
}

/**
 * A name followed by Playwright's `>>` and a selector. A name may also contain `>>`, as in "Next
 * >>".
 */
const CHAINED_NAME =
  /^("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^"'].*?)\s*>>\s*(?:[a-z:-]+~?=|[.#[][a-z]|[a-z]+(?:$|[.#[:]))/s;

function assertNotChained(text: string, givenName: string): void {
  const name = CHAINED_NAME.exec(givenName)?.[1];
  if (name === undefined) return;
  const outer = text.trim().slice(0, -givenName.length) + name;
  throw new AgentError(
    message`A query with name= cannot be chained with >>. If the >> is part of the name, put the name in double quotes.`,
    message`For a control in a row, write 'row=<the text of a cell> name=<the control>'. To get the refs of a row's controls, run: playwright-cli query ${word(outer)}`,
  );
}

/** Undefined for a ref, a CSS selector or one of Playwright's own, `role=button[name="Save"]` included. */
export function parseQuery(text: string): Query | undefined {
  const match = /^(?:role=["']?([a-z]+)["']?(?:\s+|$))?(?:name(~?)=(.*))?$/is.exec(text.trim());
  if (!match || (match[1] === undefined && match[3] === undefined)) return undefined;
  const [, role, tilde, given] = match;
  assertNotChained(text, given ?? '');
  const quoted = /^(["'])(.*)\1$/s.exec(given ?? '');
  if (!quoted && /^["']/.test(given ?? ''))
    throw new AgentError(
      message`Cannot read the query ${text}. Write it as: 'role=button name="Save"'`,
    );
  const name = quoted ? quoted[2].replace(/\\(["'\\])/g, '$1') : given;
  return {
    text,
    role: role?.toLowerCase(),
    name: name === undefined ? undefined : fold(name),
    partial: tilde === '~',
  };
}

/** One part of a target, in quotes wherever it could be misread. */
export function partText(key: `${'row' | 'name'}${'' | '~'}` | 'column', value: string): string {
  const isPlain = /^[^\s"'“#＃=>\\]+$/.test(value);
  return `${key}=${isPlain ? value : `"${value.replace(/["\\]/g, '\\$&')}"`}`;
}

function matchByOtherFacts(node: PageNode, fits: Fits): Match[] {
  if (fits(node.alias?.name)) return [{ node, by: 'name' }];
  if (node.hint?.split(', ').some(fits) || fits(node.hint) || fits(node.column))
    return [{ node, by: 'hint' }];
  return fits(node.value || undefined) ? [{ node, by: 'value' }] : [];
}

function matchWithRole(nodes: PageNode[], query: Query): Match[] {
  const fits = fitting(query);
  const hasRole = ({ role, use, isCanvas, alias }: PageNode): boolean =>
    role === query.role ||
    alias?.role === query.role ||
    (query.role === 'textbox' && use === 'editable') ||
    (query.role === 'canvas' && isCanvas === true);
  return nodes.filter(hasRole).flatMap((node): Match[] => {
    if (query.name === undefined || fits(labelOf(node))) return [{ node, by: 'name' }];
    // A button's visible text may differ from its accessible name.
    const showsWords =
      node.value === undefined &&
      (isUsable(node) || NAMED_BY_CONTENT.has(node.role) || node.children.every(isText));
    return showsWords && (fits(contentOf(node)) || fits(seenTextOf(node)))
      ? [{ node, by: 'text' }]
      : matchByOtherFacts(node, fits);
  });
}

/** The control that an element's text belongs to, or else the element itself. */
function ownerOf(container: PageNode): PageNode {
  const owner = [container, ...ancestorsOf(container).slice(0, 3)].find(isUsable);
  if (!owner || owner.value !== undefined) return container;
  const isAllItsText = fold(contentOf(owner)) === fold(contentOf(container));
  return CONTROL_ROLES.has(owner.role) || isAllItsText ? owner : container;
}

/** Searches the page's text as one string, so that a match can span inline markup. */
export function matchAcrossMarkup(
  nodes: PageNode[],
  pattern: RegExp,
  isWholeText = false,
): Match[] {
  const texts = nodes.filter(isText);
  const starts: number[] = [];
  let words = '';
  for (const { gap = '', text = '' } of texts) {
    words += gap.includes('\n') ? '\n' : gap && ' ';
    starts.push(words.length);
    words += fold(text);
  }
  const matches: Match[] = [];
  let first = 0;
  for (const { index, 0: found } of words.matchAll(pattern)) {
    while (starts[first + 1] <= index) first += 1;
    let last = first;
    while (starts[last + 1] < index + found.length) last += 1;
    const aroundLast = new Set(ancestorsOf(texts[last]));
    const container = ancestorsOf(texts[first]).find((ancestor) => aroundLast.has(ancestor));
    const isAllOfThem =
      index === starts[first] &&
      index + found.length === starts[last] + fold(texts[last].text ?? '').length;
    if (container && found && (isAllOfThem || !isWholeText))
      matches.push({ node: container, by: 'text', text: texts[first] });
  }
  return matches;
}

function matchWithoutRole(nodes: PageNode[], query: Query): Match[] {
  const fits = fitting(query);

  const byNode = new Map<PageNode, Match>();
  for (const match of matchAcrossMarkup(nodes, patternOf(query), !query.partial)) {
    const node = ownerOf(match.node);
    if (!byNode.has(node)) byNode.set(node, { ...match, node });
  }
  const aroundText = new Set([...byNode.keys()].flatMap(ancestorsOf));
  for (const node of nodes) {
    if (isText(node)) continue;
    // A row or link around the text also has that text in its name.
    const isNamedByInside =
      (aroundText.has(node) && !isUsable(node)) ||
      (NAMED_BY_CONTENT.has(node.role) && node.children.some((child) => !isText(child)));
    const isNamed =
      fits(node.name) && (!isNamedByInside || !fold(contentOf(node)).includes(node.name ?? ''));
    if (isNamed && (isUsable(node) || !byNode.has(node)))
      byNode.set(ownerOf(node), { node: ownerOf(node), by: 'name' });
    else if (!byNode.has(node))
      for (const match of matchByOtherFacts(node, fits)) byNode.set(node, match);
  }
  return nodes.flatMap((node) => byNode.get(node) ?? []);
}

/** Every match, in document order. */
export function matchQuery(nodes: PageNode[], query: Query): Match[] {
  return query.role ? matchWithRole(nodes, query) : matchWithoutRole(nodes, query);
}

/**
 * Whether two matches are the same link, as in pagers above and below a list. Links in rows, or
 * more than two, may belong to different records even with the same URL.
 */
function areOneLink(matches: Match[]): boolean {
  const [first] = matches;
  const isSameLink = ({ node }: Match): boolean =>
    node.address === first.node.address &&
    node.name === first.node.name &&
    !ancestorsOf(node).some(({ role }) => role === 'row');
  return (
    matches.length === 2 &&
    first.node.address !== undefined &&
    /^[^#]/.test(first.node.url ?? '') &&
    matches.every(isSameLink)
  );
}

/** Narrows the matches to those most likely meant. If several remain, the target is ambiguous. */
export function likeliest(matches: Match[], nodes: PageNode[], { role }: Query): Match[] {
  const dialog = openDialogIn(nodes);
  const containers = new Set(matches.flatMap(({ node }) => ancestorsOf(node)));
  const hasNamedControl = matches.some(({ node, by }) => by === 'name' && isUsable(node));
  const preferences: ((match: Match) => boolean)[] = [
    ({ node }) => dialog !== undefined && (node === dialog || ancestorsOf(node).includes(dialog)),
    // A custom drop-down often keeps a native select, whose options cannot be clicked.
    ({ node }) => !isNativeOption(node),
    ({ by }) => by !== 'value',
    ({ by }) => !role || by === 'name',
    ({ text }) => !(hasNamedControl && (text?.inLabel || text?.fieldPart)),
    ({ node }) => !node.fieldPart || !matches.some((other) => other.node.field),
    ({ node }) => !node.isLooselyNamed,
    ({ node, text }) => !node.unseen && !text?.unseen,
    ({ node, by }) => Boolean(role) || by !== 'name' || isUsable(node) || !containers.has(node),
  ];
  const likely = preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    matches,
  );
  return areOneLink(likely) ? [likely.find(({ node }) => node.inView) ?? likely[0]] : likely;
}
