import { MAIN_AGENT } from '../../contract/caller';
import { AgentError, messageOf } from '../../contract/errors';
import { requireCapability } from '../command/admit';
import { resolveUrl } from '../command/urls';
import type { Call, TabCall } from '../daemon/call';
import { checkFileAccess } from '../daemon/internals/page-state';
import type { Tab } from '../daemon/tab';
import { stock } from './stock';
import { listTabs } from './tabs';

/** The whole URL that a `goto` or `tab-new` means, once the policy has let it pass. */
export async function destinationFor(
  { browser, command, caller, deployment: { settings } }: Call,
  current: Tab | undefined,
): Promise<string> {
  const { baseUrls } = browser.keeper;
  const url = resolveUrl(
    command.args[0],
    baseUrls.get(caller.agent) ?? baseUrls.get(MAIN_AGENT) ?? settings.baseUrl,
    current?.url,
  );
  if (new URL(url).protocol === 'javascript:')
    requireCapability(settings, 'eval', 'A javascript: URL');
  await browser.guard?.admitPage(url);
  try {
    checkFileAccess(browser.stock, url);
  } catch (error) {
    throw new AgentError(
      `Error: ${messageOf(error)}\nServe the folder over HTTP on 127.0.0.1, and open that.`,
    );
  }
  return url;
}

export async function goto({ step, command: { args }, tab }: TabCall): Promise<void> {
  if (!args.length) return;
  try {
    await step.stock('goto', args);
  } catch (error) {
    // Chromium shows its error page a moment later, which would cut short the next navigation.
    if (messageOf(error).includes('net::ERR_') && !messageOf(error).includes('ERR_ABORTED'))
      await tab.page.waitForURL(/^chrome-error:/, { timeout: 300 }).catch(() => undefined);
    throw error;
  }
}

export async function reload(call: TabCall): Promise<void> {
  const { tab, step } = call;
  const url = tab.restoreUrl;
  tab.restoreUrl = undefined;
  await (url ? step.stock('goto', [url]) : stock(call));
}

export async function tabNew(call: TabCall): Promise<void> {
  const { tab, step, command } = call;
  const opened = `Opened tab ${tab.id}${tab.label ? ` (${tab.label})` : ''}`;
  await goto(call).catch((error: unknown) =>
    Promise.reject(new AgentError(`${opened}, but: ${messageOf(error)}`)),
  );
  step.say(
    (command.raw || command.json) && !tab.label
      ? await listTabs(call)
      : `${opened}; it is now your current tab.`,
  );
}
