import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { type ActionOutcome, type TabCall, unlessModal } from '../actions/call';
import { keepSecretsOffClipboard } from '../browser/clipboard';
import { lossOf } from '../browser/loss';
import { savePrintouts } from '../browser/printouts';
import { AFTER_NAVIGATION, afterAction } from '../browser/settle/settle';
import { pendingNotes, SETTLED, type Settlement } from '../browser/settle/settlement';
import { shortUrl } from '../command/urls';
import { asAgentError } from '../stock/runtime/errors';
import type { TabVerb } from '../verbs/define';
import type { Execution } from './execution';

/**
 * Waits for an action's effects. Resolves to an error if the page is then lost, still loading, or
 * asking before it is left.
 */
export async function settleAction(
  { notes }: Execution,
  verb: TabVerb,
  call: TabCall,
  { isSettled }: ActionOutcome,
): Promise<AgentError | undefined> {
  const { browser, tab, lease, request } = call;
  if (verb.kind === 'read') return undefined;
  const expectsEffect = verb.expectsEffect?.(request) ?? false;
  const options = verb.kind === 'navigate' ? AFTER_NAVIGATION : afterAction(expectsEffect);
  let settlement: Settlement | undefined;
  try {
    settlement = await unlessModal(call, async () => (isSettled ? SETTLED : lease.settle(options)));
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
  if (settlement) notes.push(...pendingNotes(settlement));
  const loading = tab.closed ? undefined : tab.network.navigatingTo;
  if (!loading) return lossOf(browser, tab);
  return new AgentError(
    text`The command ran, and the page is still loading ${shortUrl(loading)}. Run \`playwright-cli snapshot\` in a moment.`,
  );
}
