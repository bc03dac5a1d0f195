import { Failure } from '../../contract/errors';
import { own, text } from '../../contract/text';
import { describeAfresh } from '../browser/describe-page';
import { done, type Outcome } from '../command/outcome';
import type { TabCall, TabVerb } from '../verbs/define';

/**
 * A page that was loaded afresh has lost what the agent typed, and its defaults would be sent
 * instead. So the first action on it does not run, and shows the page. Nor does the rest of that
 * shell call, which was written before the agent knew.
 */
export async function refuseIfReloadedUnseen(
  verb: TabVerb,
  call: TabCall,
): Promise<Outcome | undefined> {
  const { tab, caller } = call;
  const { agent } = caller;
  if (verb.kind === 'navigate' || verb.showsPage) tab.reloadUnseenBy.delete(agent);
  if (verb.kind === 'navigate') tab.refusedCall = undefined;
  const isUnseen = tab.reloadUnseenBy.has(agent);
  if (
    verb.kind !== 'act' ||
    verb.runsOnUnseenPage ||
    !(isUnseen || tab.refusedCall === caller.call)
  )
    return undefined;

  tab.reloadUnseenBy.delete(agent);
  tab.refusedCall = caller.call;
  const cause = text`Tab ${own(tab.id)} was loaded afresh since you last saw it, so \`${own(verb.name)}\` did not run.`;
  const page = isUnseen ? await describeAfresh(tab, agent).catch(() => done()) : done();
  return { ...page, ran: false, error: new Failure('PAGE_RELOADED', cause) };
}
