/** The pipeline's stage that adds an action's writes to its outcome, as the `Sent:` line. */
import { getDomain } from 'tldts';
import { AgentError, Failure } from '../../shared/text/errors';
import { text, type Wording } from '../../shared/text/text';
import { isUrl } from '../../shared/text/url';
import type { TabCall } from '../actions/call';
import { beginSentRecord, type SentRecord, takeSentRecord } from '../actions/sent/record';
import { type Aim, noteCause } from '../actions/sent/scenes';
import { describeWrite, isAccepted, leftOutSentence, sentLine } from '../actions/sent/wording';
import { hasFailed } from '../browser/network/sent-writes';
import { failed, type Outcome } from '../command/outcome';
import type { TabVerb } from '../verbs/define';
import type { Execution } from './execution';

/** `app.example.com` and `api.example.com` are one site. */
function siteOf(url: string): string | undefined {
  if (!isUrl(url)) return undefined;
  return getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).hostname;
}

/**
 * Considers only writes to the page's own site, or to the site of a frame that the action touched.
 */
function haveAllFailed(
  { writes }: SentRecord,
  { tab, touched }: TabCall,
  pageUrl: string,
): boolean {
  const frameUrls = touched.map((element) => tab.looks.frameOf(element).url());
  const sites = [pageUrl, ...frameUrls].map(siteOf);
  const toSite = writes.filter(({ url }) => sites.includes(siteOf(url)));
  return toSite.length > 0 && toSite.every(hasFailed);
}

function reportLateResponses(
  { writes }: SentRecord,
  { tab, browser }: TabCall,
  pageUrl: string,
): void {
  for (const write of writes.filter(({ result }) => result.state === 'unanswered')) {
    void write.ended.then(() => {
      if (write.result.state === 'unanswered') return;
      tab.pendingNotes.push(
        text`An earlier write has ended: ${describeWrite(write, { browser, pageUrl })}`,
      );
    });
  }
}

function aimOf({ syntax }: Execution, verb: TabVerb, { request, targets }: TabCall): Aim {
  const hasTarget = !verb.resolvesOwnTargets && /target$/i.test(syntax.args[0] ?? '');
  const isKey = /^(type|press)$/.test(verb.name);
  // Submitting may clear the field, which must not count as a change by the agent.
  const submits = request.stockFlags.submit === true || /Enter$/.test(request.args[0] ?? '');
  const at = hasTarget && targets.length ? 'target' : isKey ? 'focus' : 'nothing';
  return { at, mayChangeField: at !== 'nothing' && !verb.setsField && !(isKey && submits) };
}

export async function startRecording(
  execution: Execution,
  verb: TabVerb,
  call: TabCall,
): Promise<void> {
  const { tab, settings } = call;
  if (!verb.returnsValue || verb.runsScript)
    tab.lastInput = { at: Date.now(), lookBefore: tab.looks.latestOverview };
  beginSentRecord(call);
  const mayNeedCard = settings.policy.writes?.confirmed.length && !verb.releasesPage;
  if (mayNeedCard) await noteCause(call, aimOf(execution, verb, call));
}

/** The `Sent:` note for a verb that threw partway through. */
export async function sentNotes(
  execution: Execution,
  verb: TabVerb,
  call: TabCall,
): Promise<Wording[]> {
  if (call.signal.aborted) return [];
  const halfway = failed(new AgentError(text`The command failed.`));
  return (await withSentWrites(execution, verb, call, halfway)).notes;
}

export async function withSentWrites<Result extends Outcome>(
  execution: Execution,
  verb: TabVerb,
  call: TabCall,
  outcome: Result,
): Promise<Result> {
  if (verb.kind !== 'act' || call.lease.hasEnded) return outcome;
  const record = await takeSentRecord(call);
  execution.sent = record;
  const { writes, leftOut } = record;
  if (!writes.length) return outcome;
  const pageUrl = execution.place?.url ?? call.tab.url;
  reportLateResponses(record, call, pageUrl);

  const sent = sentLine(writes, { browser: call.browser, pageUrl });
  const line = leftOut.length ? text`${sent}. ${leftOutSentence(leftOut, call.browser)}` : sent;
  // A script can read the status itself and may expect an error, so a failed write does not fail
  // it.
  const isFailure = !outcome.error && !verb.returnsValue && haveAllFailed(record, call, pageUrl);
  if (isFailure) return { ...outcome, error: new Failure('WRITE_FAILED', line) };

  // Use a note, which `--quiet` keeps and which stays out of redirected data.
  const isRoutine = !outcome.error && !leftOut.length && writes.every(isAccepted);
  const { format, flags } = call.request;
  if (!isRoutine || (format !== 'text' && !flags.quiet))
    return { ...outcome, notes: [line, ...outcome.notes] };
  // Put the line before a script's value, or it would look like part of that value.
  const index = verb.returnsValue ? 0 : outcome.sections.length;
  return { ...outcome, sections: outcome.sections.toSpliced(index, 0, { body: line }) };
}
