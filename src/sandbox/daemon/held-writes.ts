/** The pipeline's stages for writes that are held for approval or blocked by the policy. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy, sumBy, uniqBy } from 'es-toolkit';
import type { BlockedRequest } from '../../shared/protocol/journal';
import { ruleText } from '../../shared/protocol/settings';
import { AgentError, Failure } from '../../shared/text/errors';
import { clip } from '../../shared/text/print';
import { inline, joined, nested, text, Wording } from '../../shared/text/text';
import { writesCardOf } from '../actions/sent/card';
import { isForAgent, pruneHold } from '../browser/network/waiting-writes';
import type { StoppedWrite, WaitingWrite } from '../browser/network/write-guard';
import type { Tab } from '../browser/tabs/tab';
import { cliFor } from '../command/errors';
import { type Destination, destinationOf } from '../command/origin-policy';
import { done, type Outcome, resultSection } from '../command/outcome';
import { stableQueryOf } from '../command/suggest-exception';
import { originOf, withoutQuery } from '../command/urls';
import { holdOf, setHold } from '../session/questions';
import { briefErrorText } from '../stock/runtime/errors';
import { deadlineMs } from '../system/deadlines';
import { until, valueOr } from '../system/waiting';
import { defineVerb, type Verb } from '../verbs/define';
import type { Execution } from './execution';
import { whyStopped } from './why-stopped';

const MAX_VALUE_CHARS = 300;
const MAX_LISTED = 4;
/**
 * A script or navigation that is still running this long after a write was held counts as stuck
 * behind it.
 */
const STUCK_AFTER_MS = 1_200;
const TITLE_TIMEOUT_MS = 1_000;

/**
 * The method and URL. Keeps only the query parameters that name the operation, since others may be
 * private.
 */
function labelOf({
  method,
  url,
  operation,
}: Pick<StoppedWrite, 'method' | 'url' | 'operation'>): string {
  const query = stableQueryOf(url, operation);
  return `${method} ${withoutQuery(url)}${query && `?${query}`}`;
}

/** Names the first few distinct writes, and counts the rest. */
function describeWrites(writes: WaitingWrite[]): Wording {
  const groups = Object.entries(groupBy(writes, ({ method, url }) => labelOf({ method, url })));
  const named = groups.slice(0, MAX_LISTED).map(([label, { length }]) => {
    const address = inline(label, { maxChars: 130 });
    return length > 1 ? text`${address} ${length} times` : address;
  });
  const more = sumBy(groups.slice(MAX_LISTED), ([, { length }]) => length);
  return joined(more ? [...named, text`${more} more`] : named, '; ');
}

/** The held writes of the command's tab, or of an unknown tab, from any agent. */
function waitingOnTab({ call: { browser }, place }: Execution): WaitingWrite[] {
  return browser.writes?.waiting.filter(({ tab }) => !tab || tab === place?.tab) ?? [];
}

/**
 * The agent's held writes from a single tab, since a card names one page. Prefers the command's
 * tab.
 */
function waitingForAgent({ call: { browser, caller }, place }: Execution): WaitingWrite[] {
  const own = browser.writes?.waiting.filter((write) => isForAgent(caller.agent, write)) ?? [];
  const first = own.find(({ tab }) => tab === place?.tab) ?? own[0];
  return own.filter(({ tab }) => tab === first.tab);
}

/**
 * Detects a beacon that the previous page sent while unloading. The tab has navigated by then, so
 * only the referrer identifies it.
 */
function isUnloadBeacon({ verb, place, receivedAt }: Execution, write: WaitingWrite): boolean {
  if (!place || !verb.needsTab || verb.kind !== 'navigate' || write.navigation) return false;
  const [left, reached] = [place.url, place.tab.url].map((url) => url.replace(/#.*/s, ''));
  return (
    write.tab === place.tab &&
    write.madeAt >= receivedAt &&
    left !== reached &&
    write.headers.referer === left &&
    originOf(write.url) === originOf(left)
  );
}

async function dropAbandoned(execution: Execution): Promise<void> {
  const { browser, caller } = execution.call;
  const { writes } = browser;
  if (!writes) return;
  const unloadBeacons = writes.waiting.filter((write) => isUnloadBeacon(execution, write));
  await writes.fail(
    unloadBeacons.map(({ id }) => id),
    'abandoned',
  );
  await writes.review();
  // The hold record may be left over from an earlier browser process.
  pruneHold(browser, caller.agent);
}

/**
 * Replaces `PAGE_FROZEN` while a write is held. The page may only be waiting for that write, and
 * the usual advice to reload would lose it.
 */
function explainFrozenPage(execution: Execution, outcome: Outcome): Outcome {
  const waiting = waitingOnTab(execution);
  if (!hasCode(outcome, 'PAGE_FROZEN') || !waiting.length) return outcome;
  const error = new AgentError(
    text`The page is busy, or waits for ${describeWrites(waiting)}, which needs the user's yes.`,
    text`Do not reload it. Look again in a moment with: playwright-cli snapshot`,
  );
  return { ...outcome, error };
}

/**
 * Resolves to undefined if `work` is blocked by a held write, as a script or a form submission can
 * be.
 */
export async function unlessStuck<T>(
  execution: Execution,
  work: Promise<T>,
): Promise<T | undefined> {
  const { verb, call, place } = execution;
  if (!call.browser.writes || !verb.needsTab) return work;
  const earlier = new Set(call.browser.writes.waiting);
  const mayBeStuck = (): boolean =>
    (place?.tab.network.isNavigationHeld === true && verb.kind !== 'navigate') ||
    ((verb.runsScript === true || verb.kind === 'navigate') &&
      waitingOnTab(execution).some((write) => !earlier.has(write)));
  const ended = new AbortController();
  const stuck = until(mayBeStuck, {
    timeoutMs: deadlineMs('APPROVAL'),
    intervalMs: 50,
    signal: ended.signal,
  })
    .then(() => sleep(verb.runsScript || verb.kind === 'navigate' ? STUCK_AFTER_MS : 0))
    .then(() => (mayBeStuck() ? undefined : work));
  return Promise.race([work, stuck]).finally(() => ended.abort());
}

/**
 * Records the held writes for `confirm`. Fails the command if one of them is new to the agent, or
 * if they kept the command from running.
 */
export async function withWaitingWrites(execution: Execution, outcome: Outcome): Promise<Outcome> {
  const { call, place } = execution;
  const { browser, caller } = call;
  await dropAbandoned(execution);
  if (!place || hasCode(outcome, 'APPROVAL_NEEDED')) return outcome;
  const waiting = waitingForAgent(execution);
  if (!waiting.length) return explainFrozenPage(execution, outcome);
  const [{ tab }] = waiting;
  if (tab === place.tab) for (const write of waiting) write.document ??= tab.watch.latest?.document;
  const isOnlyBusy = hasCode(outcome, 'PAGE_FROZEN') && waitingOnTab(execution).length > 0;

  const earlier = holdOf(browser.session, caller.agent);
  const isKnown = waiting.every(({ id }) => earlier?.writes?.some((each) => each.id === id));
  const next = text`To ask the user, run this as a call of its own: ${cliFor(browser.name)} confirm`;
  if (isKnown && outcome.ran && !isOnlyBusy)
    return {
      ...outcome,
      notes: [
        ...outcome.notes,
        text`${describeWrites(waiting)} has not been sent, and still waits for a yes. ${next}`,
      ],
    };

  const action = waiting.find((write) => write.action)?.action ?? '';
  setHold(browser.session, caller.agent, {
    id: earlier?.writes ? earlier.id : randomUUID(),
    verb: action.split(' ')[0],
    action: clip(browser.mask(action), MAX_VALUE_CHARS),
    pageTitle: clip(browser.mask(await titleOf(tab)), MAX_VALUE_CHARS),
    origins: [...new Set(waiting.map(({ url }) => browser.mask(new URL(url).origin)))],
    values: [],
    ...(await writesCardOf(browser, waiting)),
    request: '',
    cwd: call.cwd,
    tabId: (tab ?? place.tab).id,
    page: '',
    fingerprint: '',
    coversCommand: false,
  });
  const cause = text`The page wants to send ${describeWrites(waiting)}. That was held, and needs the user's yes. Do not repeat the action.`;
  const hasNoOtherError = !outcome.error || !outcome.ran || isOnlyBusy;
  const notes = hasNoOtherError
    ? outcome.notes
    : [...outcome.notes, nested(briefErrorText(outcome.error))];
  return { ...outcome, notes, error: new Failure('APPROVAL_NEEDED', cause, next) };
}

function hasCode({ error }: Outcome, code: Failure['code']): boolean {
  return error instanceof Failure && error.code === code;
}

/** Falls back on Playwright, since a popup reports no title until a command has run on it. */
async function titleOf(tab: Tab | undefined): Promise<string> {
  if (!tab) return '';
  return tab.watch.latest?.title ?? valueOr('', TITLE_TIMEOUT_MS, tab.page.title());
}

/** Fails the command if one of its own writes was stopped. Other stopped writes become notes. */
export function withStoppedWrites(
  execution: Execution,
  outcome: Outcome,
): { outcome: Outcome; blocked: BlockedRequest[] } {
  const { verb, call, place, receivedAt } = execution;
  const { browser, caller, settings } = call;
  const all = browser.writes?.takeStopped((write) => isForAgent(caller.agent, write)) ?? [];
  const distinct = uniqBy(all.reverse(), labelOf);
  const stopped = distinct.slice(0, MAX_LISTED);
  const isFromCommand = ({ method, tab, navigation, madeAt }: StoppedWrite): boolean => {
    if (!verb.needsTab || hasCode(outcome, 'APPROVAL_NEEDED')) return false;
    const isFromOwnTab = !tab || tab === place?.tab || tab.opener === place?.tab;
    if (!isFromOwnTab || madeAt < receivedAt || method === 'WebSocket') return false;
    if (verb.kind === 'navigate') return method === 'GET' && navigation !== undefined;
    return verb.kind === 'act' && verb.touches !== 'nothing';
  };
  const ownWrite = stopped.find(isFromCommand);
  const notes = stopped
    .filter((write) => write !== ownWrite)
    .map((write) => text`[WRITE_BLOCKED] ${whyStopped(write, settings.policy)}`);
  if (distinct.length > MAX_LISTED)
    notes.push(text`[WRITE_BLOCKED] ${distinct.length - MAX_LISTED} more writes were not sent.`);
  return {
    outcome: {
      ...outcome,
      notes: [...outcome.notes, ...notes],
      error: ownWrite
        ? new Failure('WRITE_BLOCKED', whyStopped(ownWrite, settings.policy))
        : outcome.error,
    },
    blocked: stopped.map(({ url, why }) => ({
      origin: ruleText(destinationOf(url) as Destination),
      rule: why === 'blockedWrites' ? why : `writes (${why})`,
    })),
  };
}

/**
 * The verb that replaces an approved `confirm`. It releases the held writes, then settles and
 * reports like any other action.
 */
export function releaseWritesVerb(ids: string[]): Verb {
  return defineVerb({
    name: 'confirm',
    needsTab: true,
    kind: 'act',
    touches: 'nothing',
    releasesPage: true,
    runsOnUnseenPage: () => true,

    async run({ browser, tab, lease }) {
      const { writes } = browser;
      if (!tab.network.navigatingTo) await lease.watchPage(deadlineMs('PAGE_BEFORE') / 10);
      const approved = writes?.waiting.filter(({ id }) => ids.includes(id)) ?? [];
      tab.network.resume(approved.map(({ url }) => url));
      // Recorded writes appear in the `Sent:` line with their responses, so only the rest are
      // listed here.
      const unrecorded = tab.sent.include(approved, tab.network.requests);
      tab.sent.changes.approval = { confirm: tab.lastAction, cause: approved.at(-1)?.cause };
      const sent = (await writes?.send(ids)) ?? [];
      tab.sent.changes.beingSaved = [...sent];
      const sentUnrecorded = sent.filter((write) => unrecorded.includes(write));
      const lines = [
        ...(sent.length > 1 ? [text`Sent ${sent.length} approved requests.`] : []),
        ...(sentUnrecorded.length ? [text`Sent ${describeWrites(sentUnrecorded)}.`] : []),
      ];
      const result = done(...(lines.length ? [resultSection(...lines)] : []));
      if (sent.length === ids.length) return result;
      const cause = text`${ids.length - sent.length} of the ${ids.length} approved requests were not sent, since the page had given them up.`;
      return {
        ...result,
        error: new Failure(
          'NOT_APPROVED',
          cause,
          text`Look at the page. If the action is still right, give it again.`,
        ),
      };
    },
  });
}
