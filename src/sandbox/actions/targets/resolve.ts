import { AgentError } from '../../../shared/text/errors';
import { lines, text } from '../../../shared/text/text';
import type { Tab } from '../../browser/tabs/tab';
import type { Query } from '../../in-page/protocol/reading';
import type { Look } from '../../snapshot/look';
import { named } from '../../snapshot/naming';
import { type Match, matchQuery, parseQuery } from '../../snapshot/query';
import { isRef } from '../../stock/runtime/wording';
import type { TabCall, Target } from '../call';
import { hoverOver } from '../pointer/reach';
import { currentRef } from './current-ref';
import { elementIn } from './element';
import { untilFound } from './loading';
import { targetAmong, type TargetOptions } from './match';
import { parsePoint, targetAt } from './points';
import { resolveRow } from './rows/resolve-row';
import { parseRowTarget } from './rows/syntax';

const MAX_MENU_LEVELS = 3;
/** On a large page, at most this many candidates are read. */
const MAX_CANDIDATES = 50;

export async function findMatches(
  { looks }: Tab,
  query: Query,
  limit = MAX_CANDIDATES,
): Promise<{ look: Look; matches: Match[] }> {
  const look = await looks.look({ scope: { kind: 'query', query, limit } });
  return { look, matches: matchQuery(look.realNodes, query) };
}

async function lookOnce(
  call: TabCall,
  query: Query,
  options: TargetOptions,
): Promise<Target | AgentError> {
  return targetAmong(call, await findMatches(call.tab, query), query, options);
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

/** Accepts a ref as a snapshot prints it, such as `[ref=e5]`. */
async function selectorIn(call: TabCall, target: string, options: TargetOptions): Promise<string> {
  const bare = target.replace(/^\[?ref=|^@|\]$/g, '');
  if (!isRef(bare)) return target;
  return currentRef(call, bare, { isRead: options.isRead, isEdit: options.wantsField });
}

/**
 * Resolves a query, a `row=` target or a point to the ref of one element. Other selectors are
 * passed on to stock.
 */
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
  const row = parseRowTarget(target);
  if (row) return resolveRow(call, row, options);
  const query = parseQuery(target);
  if (!query) return { selector: await selectorIn(call, target, options) };
  const find = (): Promise<Target | AgentError> => lookOnce(call, query, options);
  let found = await find();
  if (found instanceof AgentError && options.hovers)
    found = (await lookUnderPointer(call, query, options)) ?? found;
  return untilFound(call, found, find, options.timeoutMs);
}

/** For a verb that needs only the element's locator, with no position in it. */
export async function locateTarget(
  call: TabCall,
  target: string,
  options?: TargetOptions,
): ReturnType<TabCall['stock']['locate']> {
  return call.stock.locate((await resolveTarget(call, target, options)).selector);
}
