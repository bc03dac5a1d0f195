/** What `wait` can wait for. */

import { AgentError, messageOf } from '../../../shared/text/errors';
import { inline, joined, lines, own, text, type Wording } from '../../../shared/text/text';
import type { Tab } from '../../browser/tabs/tab';
import { parseQuery } from '../../snapshot/query';
import { pageSummary } from '../../snapshot/summary';
import { isBadSelector, missingTarget } from '../../stock/runtime/errors';
import { valueOr } from '../../system/waiting';
import { SeveralMatches } from '../targets/match';
import { findMatches } from '../targets/resolve';
import { findRowTarget } from '../targets/rows/resolve-row';
import { parseRowTarget, type RowTarget } from '../targets/rows/syntax';
import type { TabCall } from '../call';

const IDLE_MS = 500;
const SUBFRAME_TIMEOUT_MS = 500;
export const CONDITIONS =
  'Conditions: download, network-idle, exists:<query>, gone:<query>, text:<text>, url-contains:<text>';

type Condition = () => Promise<boolean>;

async function rowExists(call: TabCall, target: RowTarget): Promise<boolean> {
  try {
    return !((await findRowTarget(call, target, { takesListed: true })) instanceof AgentError);
  } catch (error) {
    if (error instanceof SeveralMatches) return true;
    throw error;
  }
}

async function exists(call: TabCall, target: string): Promise<boolean> {
  const { tab, stock } = call;
  const row = parseRowTarget(target);
  if (row) return rowExists(call, row);
  const query = parseQuery(target);
  if (query) return (await findMatches(tab, query)).matches.length > 0;
  try {
    const { locator } = await stock.locate(target);
    return (await locator.filter({ visible: true }).count()) > 0;
  } catch (error) {
    // Stock reports any failure as a missing ref, so check for a closed tab too.
    if (missingTarget(error) && !tab.closed) return false;
    if (!isBadSelector(error)) throw error;
    throw new AgentError(text`Cannot read ${target}: ${messageOf(error).split('\n')[0]}`);
  }
}

async function showsText({ page }: Tab, wanted: string): Promise<boolean> {
  const counts = page.frames().map((frame) => {
    const counting = frame.getByText(wanted).filter({ visible: true }).count();
    return frame === page.mainFrame() ? counting : valueOr(0, SUBFRAME_TIMEOUT_MS, counting);
  });
  return (await Promise.all(counts)).some((count) => count > 0);
}

export function conditionFor(call: TabCall, condition: string): Condition {
  const { tab } = call;
  const [, kind, given] = /^([a-z-]+):(.+)$/s.exec(condition) ?? [];
  const value = given?.replace(/^(["'])(.*)\1$/s, '$2');
  if (condition === 'network-idle')
    return async () =>
      !tab.network.open.length &&
      !tab.state.downloading &&
      Date.now() - tab.network.lastActivity >= IDLE_MS;
  if (kind === 'exists') return () => exists(call, value);
  if (kind === 'gone') return async () => !(await exists(call, value));
  if (kind === 'text') return () => showsText(tab, value);
  if (kind === 'url-contains') return async () => tab.page.url().includes(value);
  throw new AgentError(text`Cannot wait for "${condition}". ${own(CONDITIONS)}`);
}

/** Checks a condition once. An error during a navigation counts as not yet met. */
export async function isMetNow(condition: Condition): Promise<boolean> {
  try {
    return await condition();
  } catch (error) {
    if (error instanceof AgentError) throw error;
    return false;
  }
}

export async function describePageState(tab: Tab): Promise<Wording> {
  const requests = tab.network.open.slice(0, 4).map((label) => inline(label, { maxChars: 130 }));
  const content = tab.network.navigatingTo
    ? text`(still loading)`
    : own(pageSummary(await tab.looks.look({ scope: { kind: 'summary' } })));
  const page = text`The page at ${tab.page.url()} shows:\n${content}`;
  return requests.length
    ? lines([text`Requests in flight: ${joined(requests, '; ')}`, page])
    : page;
}
