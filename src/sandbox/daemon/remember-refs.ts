import { AgentError } from '../../shared/text/errors';
import { refsIn, rememberRefs } from '../actions/targets/shown-refs';
import { asAsked, failed, type Outcome } from '../command/outcome';
import type { TabVerb } from '../verbs/define';
import type { LeasedCall } from './lease-tab';

/** Runs a command, and remembers what the refs in its result or its error stand for. */
export async function withRefsRemembered(
  verb: TabVerb,
  call: LeasedCall,
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  const { tab, caller, request } = call;
  const lookBefore = tab.looks.latest;
  const remember = (outcome: Outcome): void => {
    const look = tab.looks.latest;
    if (!look || look === lookBefore) return;
    const isRead = verb.kind === 'read';
    // A whole snapshot may have gone to a file.
    const showsAll = isRead && tab.looks.viewOf(caller.agent).listed === look;
    const refs = refsIn(asAsked(outcome, request));
    rememberRefs(call, look, (ref) => showsAll || refs.has(ref), isRead);
  };
  try {
    const outcome = await run();
    remember(outcome);
    return outcome;
  } catch (error) {
    if (error instanceof AgentError) remember(failed(error));
    throw error;
  }
}
