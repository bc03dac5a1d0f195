import { MAIN_AGENT } from '../../shared/protocol/caller';
import { AgentError, Failure } from '../../shared/text/errors';
import { VIEW_PATH } from '../../shared/protocol/live-view';
import { text } from '../../shared/text/text';
import { Tab } from '../browser/tabs/tab';
import { requireCapability } from '../command/admit';
import { done } from '../command/outcome';
import { resolveUrl } from '../command/urls';
import {
  asAgentError,
  briefErrorText,
  isBadCertificate,
  isBlockedNavigation,
  leadsToErrorPage,
  needsClientCertificate,
} from '../stock/runtime/errors';
import { checkFileAccess } from '../stock/runtime/page-state';
import type { StockOutcome } from '../stock/runtime/tools';
import type { Call, TabCall } from './call';

const ERROR_PAGE_DELAY_MS = 300;

/** Resolves the typed URL to an absolute one. Throws if the policy forbids it. */
export async function admitUrl(call: Call, typed: string, currentUrl?: string): Promise<string> {
  const { browser, caller, settings } = call;
  const { baseUrls } = browser.saved;
  const baseUrl = baseUrls.get(caller.agent) ?? baseUrls.get(MAIN_AGENT) ?? settings.baseUrl;
  const url = resolveUrl(typed, baseUrl, currentUrl);
  if (new URL(url).protocol === 'javascript:')
    requireCapability(settings, 'eval', 'A javascript: URL');
  if (settings.viewUrl && `${new URL(url).pathname}/`.includes(`/${VIEW_PATH}/`))
    throw new AgentError(
      text`That link is for the user, not for this browser. Pass it on in your answer.`,
    );
  await browser.guard?.admitPage(url);
  try {
    checkFileAccess(browser.stock, url);
  } catch (error) {
    const next = text`Serve the folder over HTTP on 127.0.0.1, and open that.`;
    throw new AgentError(asAgentError(error).text, next);
  }
  return url;
}

/** Waits for Chromium's error page, which loads late and would abort the next navigation. */
export async function errorPageShown({ page }: Tab): Promise<void> {
  await page.waitForURL(/^chrome-error:/, { timeout: ERROR_PAGE_DELAY_MS }).catch(() => undefined);
}

/** Loads the command's URL or, without one, the tab's `restoreUrl` if it has one. */
export async function visit({ browser, tab, stock, url }: TabCall): Promise<StockOutcome> {
  const destination = url ?? tab.restoreUrl;
  if (destination === undefined) return done();
  try {
    return await tab.endRestoreWith(() => stock.run({ verb: 'goto', args: [destination] }));
  } catch (error) {
    browser.connectionErrors.restoreCause(error);
    if (leadsToErrorPage(error)) await errorPageShown(tab);
    if (browser.guard && isBlockedNavigation(error))
      throw new Failure('ORIGIN_BLOCKED', text`The page redirected to a site that is blocked.`);
    if (isBadCertificate(error)) throw new Failure('CERTIFICATE_UNTRUSTED', briefErrorText(error));
    if (needsClientCertificate(error))
      throw new Failure('CLIENT_CERTIFICATE_NEEDED', briefErrorText(error));
    throw error;
  }
}
