import { MAIN_AGENT } from '../../shared/protocol/caller';
import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { Browser } from '../browser/browser';
import { admit, admitAgent } from '../command/admit';
import { withPrivateFiles } from '../command/files';
import { failed, type Outcome, type Section } from '../command/outcome';
import type { TabVerb } from '../verbs/define';
import { withDeadline } from './deadline';
import { unlessStuck } from './held-writes';
import { holdForApproval, replaceWithApproved, withInputGated, yieldToPerson } from './hold';
import type { Execution } from './execution';
import { type LeasedCall, leaseTab } from './lease-tab';
import { observe } from './observe';
import { readyPage } from './ready-page';
import { withRefsRemembered } from './remember-refs';
import { resolveTargets } from './resolve-targets';
import { checkEffect, runOnBrowser, runOnTab } from './run-verb';
import { sentNotes, startRecording, withSentWrites } from './sent-result';
import { settleAction } from './settle-action';
import { beginStep } from './steps/draft';
import { recordLateEffect } from './steps/late-effect';
import { withStoppedForm } from './stopped-form';
import { refuseIfReloadedUnseen } from './unseen-reload';

function usersOf({ session, tabs }: Browser): string[] {
  return [session.launch?.openedBy ?? MAIN_AGENT, ...tabs.trails.agents];
}

/** The stages that every command takes in the daemon. report.ts then renders the outcome. */
export async function runPipeline(execution: Execution): Promise<Outcome> {
  execution.call.signal.throwIfAborted();
  await yieldToPerson(execution);
  if (execution.verb.asksPerson === 'confirm') await replaceWithApproved(execution);
  await recordLateEffect(execution);
  const draft = beginStep(execution);
  execution.call.request = withPrivateFiles(
    { verb: execution.verb, request: execution.call.request },
    execution.call,
  );
  const { verb, call } = execution;
  admit(verb, call.request, call.settings);
  if (!verb.launch) admitAgent(verb, call.caller.agent, () => usersOf(call.browser));
  call.browser.tabs.adoptUnknownPages(MAIN_AGENT);
  if (!verb.needsTab)
    return withDeadline(execution, (signal) => runOnBrowser(verb, { ...call, signal }));

  return leaseTab(execution, verb, (leased) =>
    withDeadline(execution, async (signal) => {
      let progress: Section[] = [];
      const noteProgress = (sections: Section[]): void => void (progress = sections);
      const running = withRefsRemembered(verb, leased, () =>
        runOnPage(execution, verb, draft.attachTo({ ...leased, signal, noteProgress })),
      );
      const outcome = await (verb.releasesPage ? running : unlessStuck(execution, running));
      if (outcome) return outcome;
      const stuck = new AgentError(text`The page waits for a request that was held.`);
      return { ...failed(stuck), sections: progress };
    }),
  );
}

async function runOnPage(
  execution: Execution,
  verb: TabVerb,
  leased: LeasedCall,
): Promise<Outcome> {
  const ready = await readyPage(execution, verb, leased);
  const refusal = await refuseIfReloadedUnseen(execution, verb, ready);
  if (refusal) return refusal;
  const call = await resolveTargets(execution, verb, ready);
  await holdForApproval(verb, call);
  if (verb.kind === 'act') await startRecording(execution, verb, call);
  const outcome = await withInputGated(verb, call, () => runOnTab(verb, call)).catch(
    async (error: unknown) => {
      execution.notes.push(...(await sentNotes(execution, verb, call)));
      throw error;
    },
  );
  if (!outcome.ran) return withSentWrites(execution, verb, call, outcome);
  const unsettled = await settleAction(execution, verb, call, outcome);
  if (unsettled) {
    const ran = !call.tab.network.isNavigationHeld;
    return withSentWrites(execution, verb, call, { ...outcome, ran, error: unsettled });
  }
  const checked = await checkEffect(call, outcome);
  const withWrites = await withSentWrites(execution, verb, call, checked);
  // A command that was stuck behind a held write gets here after approval. `confirm` reports its effects.
  if (call.lease.hasEnded) return withWrites;
  return observe(execution, verb, call, await withStoppedForm(verb, call, withWrites));
}
