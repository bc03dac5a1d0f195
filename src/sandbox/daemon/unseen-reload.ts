import { Failure } from '../../shared/text/errors';
import { opensBrowser } from '../../shared/protocol/refusals';
import { own, text } from '../../shared/text/text';
import { done, type Outcome } from '../command/outcome';
import type { TabVerb } from '../verbs/define';
import type { TabCall } from '../actions/call';
import type { Execution } from './execution';

/** An `open` without a URL only restores the tab's page, as any other command would. */
function navigatesExplicitly(verb: TabVerb, { url }: TabCall): boolean {
  return verb.kind === 'navigate' && (url !== undefined || !opensBrowser(verb.name));
}

/**
 * A reloaded page has lost what the agent typed, and would submit its defaults instead. So actions
 * are refused until a result has shown the page to the model. That includes the remaining calls of
 * the same turn, which the model wrote before it knew.
 */
export async function refuseIfReloadedUnseen(
  { notices }: Execution,
  verb: TabVerb,
  call: TabCall,
): Promise<Outcome | undefined> {
  const { tab, caller, request } = call;
  const { agent, turn = caller.call } = caller;
  const unseen = tab.reloadUnseenBy.get(agent);
  if (!unseen) return undefined;
  const wasShown = unseen.shownInTurn !== undefined;
  if (navigatesExplicitly(verb, call) || (wasShown && unseen.shownInTurn !== turn)) {
    tab.reloadUnseenBy.delete(agent);
    return undefined;
  }

  // An existing notice already reports the restart or the crash.
  if (!wasShown && !notices.length)
    notices.push(
      text`Tab ${own(tab.id)} was loaded afresh, so its refs and unsent input are gone.`,
    );
  const isRefused = verb.kind === 'act' && !verb.runsOnUnseenPage?.(request);
  if (isRefused || verb.showsPage || verb.kind === 'navigate') unseen.shownInTurn = turn;
  if (!isRefused) return undefined;

  const cause = text`Tab ${own(tab.id)} was loaded afresh since you last saw it, so \`${own(verb.name)}\` did not run.`;
  const page = unseen.wasRefused
    ? done()
    : await tab.looks.describeAfresh(agent).catch(() => done());
  unseen.wasRefused = true;
  return { ...page, ran: false, error: new Failure('PAGE_RELOADED', cause) };
}
