import { AgentError, messageOf } from '../../contract/errors';
import { inline, joined, lines, own, text, type Text } from '../../contract/text';
import { pageContent } from '../browser/describe-page';
import type { Tab } from '../browser/tab';
import { integerFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { parseQuery } from '../model/query';
import { isBadSelector, missingTarget } from '../stock/errors';
import { until, valueOr, within } from '../system/waiting';
import { defineVerb, type TabCall } from './define';
import { findMatches } from './support/targets';

const CONDITIONS =
  'Conditions: network-idle, exists:<query>, gone:<query>, text:<text>, url-contains:<text>';
const DEFAULT_TIMEOUT_MS = 10_000;
const IDLE_MS = 500;
const SUBFRAME_PATIENCE_MS = 500;
/** Even with a short --timeout, the page gets this long to answer once. */
const MIN_ANSWER_MS = 2_000;

type Condition = () => Promise<boolean>;

async function exists({ tab, stock }: TabCall, target: string): Promise<boolean> {
  const query = parseQuery(target);
  if (query) return (await findMatches(tab, query)).matches.length > 0;
  try {
    const { locator } = await stock.locate(target);
    return (await locator.filter({ visible: true }).count()) > 0;
  } catch (error) {
    // Stock calls a ref missing whatever went wrong, so a closed tab has to be told apart.
    if (missingTarget(error) && !tab.closed) return false;
    if (!isBadSelector(error)) throw error;
    throw new AgentError(text`Cannot read ${target}: ${messageOf(error).split('\n')[0]}`);
  }
}

async function showsText({ page }: Tab, wanted: string): Promise<boolean> {
  const counts = page.frames().map((frame) => {
    const counting = frame.getByText(wanted).filter({ visible: true }).count();
    return frame === page.mainFrame() ? counting : valueOr(0, SUBFRAME_PATIENCE_MS, counting);
  });
  return (await Promise.all(counts)).some((count) => count > 0);
}

function conditionFor(call: TabCall, condition: string): Condition {
  const { tab } = call;
  const [, kind, given] = /^([a-z-]+):(.+)$/s.exec(condition) ?? [];
  const value = given?.replace(/^(["'])(.*)\1$/s, '$2');
  if (condition === 'network-idle')
    return async () => !tab.network.open.length && Date.now() - tab.network.lastActivity >= IDLE_MS;
  if (kind === 'exists') return () => exists(call, value);
  if (kind === 'gone') return async () => !(await exists(call, value));
  if (kind === 'text') return () => showsText(tab, value);
  if (kind === 'url-contains') return async () => tab.page.url().includes(value);
  throw new AgentError(text`Cannot wait for "${condition}". ${own(CONDITIONS)}`);
}

/** A page in the middle of a navigation cannot be asked, which is not yet an answer. */
async function holdsNow(holds: Condition): Promise<boolean> {
  try {
    return await holds();
  } catch (error) {
    if (error instanceof AgentError) throw error;
    return false;
  }
}

async function whereThePageStands(tab: Tab): Promise<Text> {
  const requests = tab.network.open.slice(0, 4).map((label) => inline(label, { maxChars: 130 }));
  const content = tab.network.navigatingTo ? text`(still loading)` : await pageContent(tab);
  const page = text`The page at ${tab.page.url()} shows:\n${content}`;
  return requests.length
    ? lines([text`Requests in flight: ${joined(requests, '; ')}`, page])
    : page;
}

export const wait = defineVerb({
  name: 'wait',
  help: {
    args: '<condition>',
    summary: 'wait until the page meets a condition',
    details: CONDITIONS,
  },
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  returnsValue: true,
  // On a page that was loaded afresh, whatever was under way is gone without having ended.
  runsOnUnseenPage: ({ args }) => !/^(gone:|network-idle)/.test(args[0]),
  flags: { timeout: integerFlag(`milliseconds, ${DEFAULT_TIMEOUT_MS} by default`) },

  async run(call) {
    const { tab, stock, signal, request } = call;
    const [condition] = request.args;
    const timeoutMs = request.flags.timeout ?? DEFAULT_TIMEOUT_MS;
    const holds = conditionFor(call, condition);
    const started = Date.now();
    let held = false;
    const isOver = async (): Promise<boolean> => {
      if (tab.closed || tab.hasModal) return true;
      const patienceMs = Math.max(started + timeoutMs - Date.now(), MIN_ANSWER_MS);
      held = (await within(patienceMs, holdsNow(holds))) === true;
      return held;
    };
    await stock.unlessModal(() => until(isOver, { timeoutMs, intervalMs: 50, signal }));

    if (held)
      return done(resultSection(text`${condition} holds after ${Date.now() - started} ms.`));
    if (tab.closed) {
      throw new AgentError(
        text`Tab ${own(tab.id)} closed before ${condition} held. Run: playwright-cli tab-list`,
      );
    }
    if (tab.hasModal)
      return { ...done(), error: new AgentError(text`A dialog opened before ${condition} held.`) };
    throw new AgentError(
      text`Timed out after ${timeoutMs} ms waiting for ${condition}.`,
      await whereThePageStands(tab),
    );
  },
});
