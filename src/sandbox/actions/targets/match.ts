/** Picks the one element that a query means among its matches. */

import { AgentError } from '../../../shared/text/errors';
import { lines, own, text, word, type Wording } from '../../../shared/text/text';
import type { Query, Use } from '../../in-page/protocol/reading';
import { CONTROL_ROLES } from '../../in-page/protocol/roles';
import type { Look } from '../../snapshot/look';
import { describeMatches, suggestions } from '../../snapshot/matches';
import { likeliest, type Match } from '../../snapshot/query';
import { ancestorsOf, isNativeOption, type PageNode } from '../../snapshot/tree';
import type { TabCall, Target } from '../call';
import { loadingHint } from './loading';
import { preferOpenMenu } from './open-menu';
import { offerOfRows } from './rows/name-row';
import { narrowToField } from './same-field';

const MAX_LISTED = 8;

export interface TargetOptions {
  /** How long to wait for a match. */
  timeoutMs?: number;
  /**
   * A text match means the element that a snapshot lists, not the innermost element around the
   * text.
   */
  takesListed?: boolean;
  /** The element is only read, so its ref may show another record by now. */
  isRead?: boolean;
  /** Hover first, if that may reveal the control. */
  hovers?: boolean;
  /** Among several matches, prefer the one that can be used in this way. */
  prefers?: Use;
  /** Among several matches, prefer a field. */
  wantsField?: boolean;
}

/** An ambiguous target. A verb that only queries prints `listed` as its result. */
export class SeveralMatches extends AgentError {
  constructor(
    cause: Wording,
    readonly listed: Wording[],
  ) {
    super(cause, lines(listed));
  }
}

export function noMatchError(look: Look, query: Query, hint = text``): AgentError {
  const nearest = suggestions(look.shownNodes, query.role, query.name);
  return new AgentError(text`No element matches ${query.text}.${hint}`, own(nearest));
}

async function severalMatchesError(
  call: TabCall,
  look: Look,
  query: Query,
  matches: Match[],
): Promise<AgentError> {
  const count = matches.length + look.unreadMatches;
  const first = matches.slice(0, MAX_LISTED).map(({ node }) => node);
  const listed = describeMatches(look.shownFor(first), query.name).map(own);
  if (count > first.length) listed.push(text`(${count - first.length} more)`);
  listed.push(...(await offerOfRows(call, look, first)));
  return new SeveralMatches(
    text`${count} elements match ${query.text}. Use one of their refs:`,
    listed,
  );
}

function noRefError(query: Query, node: PageNode): AgentError {
  const select = isNativeOption(node) ? ancestorsOf(node).find(({ ref }) => ref) : undefined;
  if (select?.ref)
    return new AgentError(
      text`That is an option of a select. Run: playwright-cli select ${own(select.ref)} --label=${word(node.name ?? '')}`,
    );
  return new AgentError(
    text`${query.text} matches an element that has no size or takes no clicks. Click its label, or use a CSS selector.`,
  );
}

/** The target, or an error that a retry may resolve. Throws if retrying would not help. */
export async function targetAmong(
  call: TabCall,
  { look, matches: all }: { look: Look; matches: Match[] },
  query: Query,
  { takesListed, prefers, wantsField }: TargetOptions,
): Promise<Target | AgentError> {
  const { tab } = call;
  const fitting = all.filter(({ node, by }) =>
    wantsField ? node.field && by === 'name' : prefers && node.use === prefers,
  );
  const likely = likeliest(fitting.length ? fitting : all, look.realNodes, query);
  const inMenu = preferOpenMenu(likely, tab.lastInput?.lookBefore);
  const matches = wantsField ? await narrowToField(tab, inMenu, look.realNodes) : inMenu;
  if (matches.length > 1 || (matches.length && look.unreadMatches))
    throw await severalMatchesError(call, look, query, matches);
  if (!matches.length) return noMatchError(look, query, loadingHint(tab));

  const [{ node, by, text: matchedText }] = matches;
  // Text in an editor targets only its line, so that `fill` does not replace the rest.
  const isInEditor = by !== 'name' && by !== 'hint' && node.value?.includes('\n') === true;
  const isOnWords = (isInEditor || (matchedText && !CONTROL_ROLES.has(node.role))) && !takesListed;
  const words = isOnWords ? query.name : undefined;
  const textElement = words ? await tab.looks.textTarget(node, words) : undefined;
  if (textElement) return { selector: textElement.ref, position: textElement.position, words };
  const isPickedByLabel = isNativeOption(node) && !node.ref;
  return node.ref && !isPickedByLabel ? { selector: node.ref, words } : noRefError(query, node);
}
