import { MAIN_AGENT } from '../../contract/caller';
import { admit } from '../command/admit';
import type { Outcome } from '../command/outcome';
import { withDeadline } from './deadline';
import { holdForApproval, replaceWithApproved, yieldToPerson } from './hold';
import type { Job } from './job';
import { leaseTab } from './lease-tab';
import { observe, startLook } from './observe';
import { readyPage } from './ready-page';
import { resolveTargets } from './resolve-targets';
import { checkEffect, runOnBrowser, runOnTab } from './run-verb';
import { settleAction } from './settle-action';
import { refuseIfReloadedUnseen } from './unseen-reload';

/** The steps that every command takes in the daemon. report.ts then renders the outcome. */
export async function runPipeline(job: Job): Promise<Outcome> {
  await yieldToPerson(job);
  if (job.verb.runsHeldCommand) replaceWithApproved(job);
  const { verb, call } = job;
  admit(verb, call.request, call.settings);
  call.browser.tabs.adoptUnknownPages(MAIN_AGENT);
  if (!verb.needsTab) return withDeadline(job, (signal) => runOnBrowser(verb, { ...call, signal }));

  return leaseTab(job, verb, (leased) =>
    withDeadline(job, async (signal) => {
      const ready = await readyPage(job, verb, { ...leased, signal });
      const refusal = await refuseIfReloadedUnseen(verb, ready);
      if (refusal) return refusal;
      const targeted = await resolveTargets(job, verb, ready);
      await holdForApproval(verb, targeted);
      const outcome = await runOnTab(verb, targeted);
      if (!outcome.ran) return outcome;
      const unsettled = await settleAction(job, verb, targeted);
      if (unsettled) return { ...outcome, error: unsettled };
      const checking = checkEffect(targeted, outcome);
      const earlyLook = outcome.checkOnlyReads ? startLook(verb, targeted) : undefined;
      return observe(job, verb, { ...targeted, earlyLook }, await checking);
    }),
  );
}
