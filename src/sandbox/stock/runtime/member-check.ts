/**
 * The probe's checks of Playwright's private members. Reading a renamed one would fail silently.
 */
import type { Page } from 'playwright-core';
import type { Stock } from './boot';
import { dropRequest, isDropped } from './history';
import { serverSideOf } from './server-side';
import type { StockTab } from './shapes';

/**
 * member-check.spec.ts checks that the names with an underscore match those that our source uses.
 */
export const PRIVATE_MEMBERS = `
  _addLogEntry _ariaRef _build _client _connection _consoleLog _context _contextId _dialogShown
  _dispose _downloadStarted _downloads _enforceOutputBudget _errors _frameSeq _id _includeSnapshot
  _includeSnapshotBoxes _includeSnapshotDepth _includeSnapshotFileName _includeSnapshotRoot
  _initializer _lastAriaSnapshotForQuery _lastHeader _line _meta _networkManager _objectId _page
  _postData _protocolRequestInterceptionEnabled _requestIdToRequestWillBeSentEvent _requests
  _resetLogs _results _selector _sessionLog _tools _webmcpTools _writeFile _writtenFiles
  actionTimeoutOptions ariaSnapshotJSON elementState evaluateExpression existingDispatcher
  generateAriaTree generateSelectorSimple getAriaRole getElementAccessibleNameText injectedScript
  logResponse raceAgainstContextDestroyed rawEvaluateHandle setupHitTargetInterceptor
  targetLocators toImpl utilityWorldName __playwright_utility_world_
`
  .trim()
  .split(/\s+/);

/** The first private member that does not appear in Playwright's source. */
export function missingMember(source: string): string | undefined {
  return PRIVATE_MEMBERS.find((member) => !new RegExp(`\\b${member}\\b`).test(source));
}

const SITE = 'http://probe.invalid/';
const BODY = 'a request body';

/** Sends a request from `page` and drops it, as history.ts does with an old one. */
export async function canDropRequests(stock: Stock, page: Page): Promise<boolean> {
  const tab = stock.tabOf(page) as StockTab;
  await page.route(SITE, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(SITE);
  const [request] = await Promise.all([
    page.waitForEvent('requestfinished', (each) => each.method() === 'POST'),
    page.evaluate(`fetch('${SITE}', { method: 'POST', body: '${BODY}' }).then((r) => r.text())`),
  ]);
  await page.unroute(SITE);
  const serverRequest = serverSideOf<{ postDataBuffer(): Buffer | null }>(request);
  try {
    dropRequest(tab, tab._requests.length - 1);
    const isBodyFreed = !request.postDataBuffer() && !serverRequest?.postDataBuffer();
    const isListedAsDropped = (await tab.requests()).some(isDropped);
    return isBodyFreed && isListedAsDropped && typeof tab._consoleLog._line === 'number';
  } catch {
    return false;
  }
}
