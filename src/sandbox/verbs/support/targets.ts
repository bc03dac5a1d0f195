import { AgentError } from '../../../contract/errors';
import { lines, own, text, word } from '../../../contract/text';
import { listMatches, locatorFor } from '../../browser/huge-page';
import type { Snapshot } from '../../browser/snapshots';
import type { Tab } from '../../browser/tab';
import {
  describeMatches,
  matchQuery,
  parseQuery,
  suggestions,
  type Query,
} from '../../snapshot/query';
import type { Node } from '../../snapshot/tree';
import { isRef } from '../../stock/wording';
import { until } from '../../system/waiting';
import type { TabCall } from '../define';
import { labelTarget } from './controls';

const MAX_LISTED = 8;

interface TargetOptions {
  worksOnLabels?: boolean;
  /** How long to wait for a match. */
  timeoutMs?: number;
}

export function noMatchError(snapshot: Snapshot, query: Query): AgentError {
  const nearest = suggestions(snapshot.shownNodes, query.role, query.name);
  return new AgentError(text`No element matches ${query.text}.`, own(nearest));
}

function severalMatchesError(snapshot: Snapshot, query: Query, matches: Node[]): AgentError {
  const listed = describeMatches(snapshot.shownFor(matches.slice(0, MAX_LISTED))).map(own);
  if (matches.length > MAX_LISTED) listed.push(text`(${matches.length - MAX_LISTED} more)`);
  return new AgentError(
    text`${matches.length} elements match ${query.text}. Use one of their refs:`,
    lines(listed),
  );
}

function noRefError(query: Query, { role, name, parent }: Node): AgentError {
  if (role === 'option' && parent?.ref) {
    return new AgentError(
      text`That is an option of a select. Run: playwright-cli select ${own(parent.ref)} --label=${word(name)}`,
    );
  }
  return new AgentError(
    text`${query.text} matches an element that has no size or takes no clicks. Click its label, or use a CSS selector.`,
  );
}

async function resolveOnHugePage(tab: Tab, query: Query): Promise<string> {
  const { count, list } = await listMatches(tab, query, MAX_LISTED);
  if (count === 1) return String(locatorFor(tab, query));
  throw new AgentError(text`Several elements match ${query.text}. Use one of these targets:`, list);
}

/** The target, or the reason why there is none yet. It throws when waiting would not help. */
async function lookOnce(
  call: TabCall,
  query: Query,
  options: TargetOptions,
): Promise<string | AgentError> {
  const snapshot = await call.tab.snapshots.current();
  const found = matchQuery(snapshot.realNodes, query);
  // A drawn drop-down often keeps a native select, whose options are no targets.
  const drawn = found.filter(({ role, ref }) => ref || role !== 'option');
  const matches = drawn.length ? drawn : found;
  if (matches.length > 1) throw severalMatchesError(snapshot, query, matches);
  const [match] = matches;
  if (!match) return noMatchError(snapshot, query);
  if (match.ref) return match.ref;
  const label = options.worksOnLabels ? await labelTarget(call.stock, match) : undefined;
  return label ?? noRefError(query, match);
}

/** A target for the one element that a role query matches, as a rule its ref. Any other target is stock's to read. */
export async function resolveTarget(
  call: TabCall,
  target: string,
  options: TargetOptions = {},
): Promise<string> {
  const query = parseQuery(target);
  if (!query) {
    const bare = target.replace(/^\[?ref=|^@|\]$/g, '');
    return isRef(bare) ? bare : target;
  }
  if (call.tab.isHuge) return resolveOnHugePage(call.tab, query);

  let found: string | AgentError | undefined;
  const isFound = async (): Promise<boolean> => {
    found = await lookOnce(call, query, options);
    return typeof found === 'string';
  };
  await until(isFound, { timeoutMs: options.timeoutMs ?? 0, intervalMs: 50, signal: call.signal });
  if (typeof found === 'string') return found;
  throw found;
}
