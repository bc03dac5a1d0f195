import { AgentError } from '../../shared/text/errors';
import { refsIn, rememberRefs } from '../actions/targets/shown-refs';
import { applyQuiet, failed, type Outcome } from '../command/outcome';
import type { TabVerb } from '../verbs/define';
import type { LeasedCall } from './lease-tab';

/**
 * Runs a command, and remembers which element and record each ref in its result or error points at.
 */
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
    // A full snapshot may have been written to a file, so its refs are not in the outcome.
    const showsAll = isRead && tab.looks.viewOf(caller.agent).listed === look;
    const refs = refsIn(applyQuiet(outcome, request));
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
