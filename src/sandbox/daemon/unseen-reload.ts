import { Failure } from '../../shared/text/errors';
import { opensBrowser } from '../../shared/protocol/refusals';
import { own, text } from '../../shared/text/text';
import { done, type Outcome } from '../command/outcome';
import type { TabVerb } from '../verbs/define';
import type { TabCall } from '../actions/call';
import type { Execution } from './execution';

/** A bare `open` only brings back the page that the tab had, as any other command would. */
function choosesItsPage(verb: TabVerb, { url }: TabCall): boolean {
  return verb.kind === 'navigate' && (url !== undefined || !opensBrowser(verb.name));
}

/**
 * A page that was loaded afresh has lost what the agent typed, and its defaults would be sent
 * instead. So no action runs on it until the model has had a result that shows it. The rest of
 * that result's turn was written before the model knew.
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
  if (choosesItsPage(verb, call) || (wasShown && unseen.shownInTurn !== turn)) {
    tab.reloadUnseenBy.delete(agent);
    return undefined;
  }

  // If there is a notice already, it tells of the restart or the crash.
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
