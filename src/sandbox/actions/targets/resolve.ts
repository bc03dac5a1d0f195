import { AgentError } from '../../../shared/text/errors';
import { lines, own, text, word } from '../../../shared/text/text';
import type { Tab } from '../../browser/tabs/tab';
import type { Look } from '../../snapshot/look';
import { describeMatches, suggestions } from '../../snapshot/matches';
import { named } from '../../snapshot/naming';
import type { Query, Use } from '../../in-page/protocol/reading';
import { likeliest, type Match, matchQuery, parseQuery } from '../../snapshot/query';
import { CONTROL_ROLES } from '../../in-page/protocol/roles';
import { ancestorsOf, isNativeOption, type PageNode } from '../../snapshot/tree';
import { isRef } from '../../stock/runtime/wording';
import type { TabCall, Target } from '../call';
import { currentRef } from './current-ref';
import { elementIn } from './element';
import { loadingHint, waitForTarget } from './loading';
import { preferOpenMenu } from './open-menu';
import { parsePoint, targetAt } from './points';
import { hoverOver } from '../pointer/reach';

const MAX_LISTED = 8;
const MAX_MENU_LEVELS = 3;
/** On a large page, so many candidates are read in order to tell them apart. */
const MAX_CANDIDATES = 50;

interface TargetOptions {
  /** How long to wait for a match. */
  timeoutMs?: number;
  /** Words stand for the element that is listed for them, not for the innermost one that holds them. */
  takesListed?: boolean;
  /** The element is not acted on, so a ref may show another record by now. */
  isRead?: boolean;
  /** A control that appears on hover is hovered first. */
  hovers?: boolean;
  /** Among several matches, the one that can be used in this way is meant. */
  prefers?: Use;
  /** Among several matches, a field is meant. */
  wantsField?: boolean;
}

export async function findMatches(
  { looks }: Tab,
  query: Query,
  limit = MAX_CANDIDATES,
): Promise<{ look: Look; matches: Match[] }> {
  const look = await looks.look({ scope: { kind: 'query', query, limit } });
  return { look, matches: matchQuery(look.realNodes, query) };
}

export function noMatchError(look: Look, query: Query, hint = text``): AgentError {
  const nearest = suggestions(look.shownNodes, query.role, query.name);
  return new AgentError(text`No element matches ${query.text}.${hint}`, own(nearest));
}

function severalMatchesError(look: Look, query: Query, matches: Match[]): AgentError {
  const count = matches.length + look.unreadMatches;
  const first = matches.slice(0, MAX_LISTED).map(({ node }) => node);
  const listed = describeMatches(look.shownFor(first), query.name).map(own);
  if (count > first.length) listed.push(text`(${count - first.length} more)`);
  return new AgentError(
    text`${count} elements match ${query.text}. Use one of their refs:`,
    lines(listed),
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

/** The target, or the reason why there is none yet. It throws when waiting would not help. */
async function lookOnce(
  { tab }: TabCall,
  query: Query,
  { takesListed, prefers, wantsField }: TargetOptions,
): Promise<Target | AgentError> {
  const { look, matches: all } = await findMatches(tab, query);
  const fitting = all.filter(({ node, by }) =>
    wantsField ? node.field && by === 'name' : prefers && node.use === prefers,
  );
  const likely = likeliest(fitting.length ? fitting : all, look.realNodes, query);
  const matches = preferOpenMenu(likely, tab.lastInput?.lookBefore);
  if (matches.length > 1 || (matches.length && look.unreadMatches))
    throw severalMatchesError(look, query, matches);
  if (!matches.length) return noMatchError(look, query, loadingHint(tab));

  const [{ node, by, text: holdsWords }] = matches;
  // Words in an editor stand for their line, so that a `fill` cannot take the rest with it.
  const isInEditor = by !== 'name' && by !== 'hint' && node.value?.includes('\n') === true;
  const isOnWords = (isInEditor || (holdsWords && !CONTROL_ROLES.has(node.role))) && !takesListed;
  const words = isOnWords ? query.name : undefined;
  const holder = words ? await tab.looks.textTarget(node, words) : undefined;
  if (holder) return { selector: holder.ref, position: holder.position, words };
  const isPickedByLabel = isNativeOption(node) && !node.ref;
  return node.ref && !isPickedByLabel ? { selector: node.ref, words } : noRefError(query, node);
}

/** Hovers where a hidden match may appear, and looks again. Undefined when there is no such place. */
async function lookUnderPointer(
  call: TabCall,
  query: Query,
  options: TargetOptions,
  levelsLeft = MAX_MENU_LEVELS,
): Promise<Target | AgentError | undefined> {
  const { page, looks } = call.tab;
  const spots = await looks.inspector.call(page.mainFrame(), 'hoverSpots', query);
  if (spots.length > 1) {
    return new AgentError(
      text`What matches ${query.text} is hidden. It may appear when you \`hover\` one of these:`,
      lines(spots.map((spot) => text`- ${named(spot)}`)),
    );
  }
  if (!spots.length || !(await hoverOver(call, elementIn(page.mainFrame(), spots[0]))))
    return undefined;
  const found = await lookOnce(call, query, options);
  if (!(found instanceof AgentError) || levelsLeft === 1) return found;
  return (await lookUnderPointer(call, query, options, levelsLeft - 1)) ?? found;
}

/** A ref may be typed as a snapshot shows it. */
async function selectorIn(call: TabCall, target: string, options: TargetOptions): Promise<string> {
  const bare = target.replace(/^\[?ref=|^@|\]$/g, '');
  if (!isRef(bare)) return target;
  return currentRef(call, bare, { isRead: options.isRead, isEdit: options.wantsField });
}

/** A role query or a point becomes the ref of the one element that it means. Any other target is stock's to read. */
export async function resolveTarget(
  call: TabCall,
  argument: string,
  options: TargetOptions = {},
): Promise<Target> {
  return { ...(await targetFor(call, argument, options)), argument };
}

async function targetFor(call: TabCall, target: string, options: TargetOptions): Promise<Target> {
  const point = parsePoint(target);
  if (point) return targetAt(call.tab, point);
  const query = parseQuery(target);
  if (!query) return { selector: await selectorIn(call, target, options) };
  let found = await lookOnce(call, query, options);
  if (found instanceof AgentError && options.hovers)
    found = (await lookUnderPointer(call, query, options)) ?? found;
  const isFound = async (): Promise<boolean> => {
    found = await lookOnce(call, query, options);
    return !(found instanceof AgentError);
  };
  if (found instanceof AgentError) await waitForTarget(call, isFound, options.timeoutMs);
  if (found instanceof AgentError) throw found;
  return found;
}

/** For a verb that needs the element, and points at no place in it. */
export async function locateTarget(
  call: TabCall,
  target: string,
  options?: TargetOptions,
): ReturnType<TabCall['stock']['locate']> {
  return call.stock.locate((await resolveTarget(call, target, options)).selector);
}
