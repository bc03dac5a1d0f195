import { AgentError } from '../../shared/text/errors';
import { inline, joined, text } from '../../shared/text/text';
import type { ActionOutcome, TabCall } from '../actions/call';
import { keepSecretsOffClipboard } from '../browser/clipboard';
import { lossOf } from '../browser/loss';
import { savePrintouts } from '../browser/printouts';
import { AFTER_NAVIGATION, afterAction } from '../browser/settle/settle';
import { shortUrl } from '../command/urls';
import { asAgentError } from '../stock/runtime/errors';
import type { TabVerb } from '../verbs/define';
import type { Job } from './job';

const MAX_PENDING_LISTED = 4;

/** Waits for what an action set off. Resolves to an error when there is then no page to look at. */
export async function settleAction(
  { notes }: Job,
  verb: TabVerb,
  call: TabCall,
  { isSettled }: ActionOutcome,
): Promise<AgentError | undefined> {
  const { browser, tab, lease, stock, request } = call;
  if (verb.kind === 'read') return undefined;
  const expectsEffect = verb.expectsEffect?.(request) ?? false;
  const options = verb.kind === 'navigate' ? AFTER_NAVIGATION : afterAction(expectsEffect);
  let pending: string[] = [];
  try {
    await stock.unlessModal(async () => {
      if (!isSettled) pending = await lease.settle(options);
    });
  } catch (error) {
    return asAgentError(error);
  }

  await keepSecretsOffClipboard(tab, browser.mask);
  notes.push(...(await savePrintouts(browser, tab)));
  if (verb.kind === 'navigate' && tab.state.modals.some(({ asksToStay }) => asksToStay)) {
    return new AgentError(
      text`The page asks before it is left, so it may hold unsaved changes. It is still open.`,
      text`To leave anyway, run the same command again. To stay, run: playwright-cli dialog-dismiss`,
    );
  }
  if (pending.length) {
    const listed = pending
      .slice(0, MAX_PENDING_LISTED)
      .map((label) => inline(label, { maxChars: 130 }));
    notes.push(
      text`Still pending: ${joined(listed, '; ')}. If you need its result, run: playwright-cli wait 'text:<what you expect>'`,
    );
  }
  const loading = tab.closed ? undefined : tab.network.navigatingTo;
  if (!loading) return lossOf(browser, tab);
  return new AgentError(
    text`The command ran, and the page is still loading ${shortUrl(loading)}. Run \`playwright-cli snapshot\` in a moment.`,
  );
}
