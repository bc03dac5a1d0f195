/** The steps of the pipeline for requests that wait for a yes, or that the policy has stopped. */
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
import { lastingQuery } from '../command/suggest-exception';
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
/** A verb that has not ended by then is waiting for the write itself. */
const VERB_PATIENCE_MS = 1_200;
const TITLE_TIMEOUT_MS = 1_000;

/** With the parts of its query that say what it does, and none that may be private. */
function labelOf({
  method,
  url,
  operation,
}: Pick<StoppedWrite, 'method' | 'url' | 'operation'>): string {
  const query = lastingQuery(url, operation);
  return `${method} ${withoutQuery(url)}${query && `?${query}`}`;
}

/** Each write is named or counted. */
function listed(writes: WaitingWrite[]): Wording {
  const groups = Object.entries(groupBy(writes, ({ method, url }) => labelOf({ method, url })));
  const named = groups.slice(0, MAX_LISTED).map(([label, { length }]) => {
    const address = inline(label, { maxChars: 130 });
    return length > 1 ? text`${address} ${length} times` : address;
  });
  const more = sumBy(groups.slice(MAX_LISTED), ([, { length }]) => length);
  return joined(more ? [...named, text`${more} more`] : named, '; ');
}

/** The writes of the command's tab, whichever agent they belong to. */
function waitingOnTab({ call: { browser }, place }: Execution): WaitingWrite[] {
  return browser.writes?.waiting.filter(({ tab }) => !tab || tab === place?.tab) ?? [];
}

/** The agent's own writes. A card names one page, so they are those of one tab: the command's, if it has any. */
function waitingFor({ call: { browser, caller }, place }: Execution): WaitingWrite[] {
  const own = browser.writes?.waiting.filter((write) => isForAgent(caller.agent, write)) ?? [];
  const first = own.find(({ tab }) => tab === place?.tab) ?? own[0];
  return own.filter(({ tab }) => tab === first.tab);
}

/** A page may send a beacon as it is left. The tab shows another page by then, so only its referrer tells. */
function wasSentOnLeaving({ verb, place, receivedAt }: Execution, write: WaitingWrite): boolean {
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
  const parting = writes.waiting.filter((write) => wasSentOnLeaving(execution, write));
  await writes.fail(
    parting.map(({ id }) => id),
    'abandoned',
  );
  await writes.review();
  // The record may be that of a browser that has ended since.
  pruneHold(browser, caller.agent);
}

/** A page that waits for a held request may not answer, and reloading it would lose that request. */
function withoutFrozen(execution: Execution, outcome: Outcome): Outcome {
  const waiting = waitingOnTab(execution);
  if (!hasCode(outcome, 'PAGE_FROZEN') || !waiting.length) return outcome;
  const error = new AgentError(
    text`The page is busy, or waits for ${listed(waiting)}, which needs the user's yes.`,
    text`Do not reload it. Look again in a moment with: playwright-cli snapshot`,
  );
  return { ...outcome, error };
}

/** Resolves to nothing when `work` is stuck behind a write that waits, as a script or a form's sending may be. */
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
    .then(() => sleep(verb.runsScript || verb.kind === 'navigate' ? VERB_PATIENCE_MS : 0))
    .then(() => (mayBeStuck() ? undefined : work));
  return Promise.race([work, stuck]).finally(() => ended.abort());
}

/** Records the writes that wait, for `confirm`. The command fails if the agent has not heard of one yet. */
export async function withWaitingWrites(execution: Execution, outcome: Outcome): Promise<Outcome> {
  const { call, place } = execution;
  const { browser, caller } = call;
  await dropAbandoned(execution);
  if (!place || hasCode(outcome, 'APPROVAL_NEEDED')) return outcome;
  const waiting = waitingFor(execution);
  if (!waiting.length) return withoutFrozen(execution, outcome);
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
        text`${listed(waiting)} has not been sent, and still waits for a yes. ${next}`,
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
  const cause = text`The page wants to send ${listed(waiting)}. That was held, and needs the user's yes. Do not repeat the action.`;
  const isOnlyEffect = !outcome.error || !outcome.ran || isOnlyBusy;
  const notes = isOnlyEffect
    ? outcome.notes
    : [...outcome.notes, nested(briefErrorText(outcome.error))];
  return { ...outcome, notes, error: new Failure('APPROVAL_NEEDED', cause, next) };
}

function hasCode({ error }: Outcome, code: Failure['code']): boolean {
  return error instanceof Failure && error.code === code;
}

/** A popup on which no command has run has not reported its title yet. */
async function titleOf(tab: Tab | undefined): Promise<string> {
  if (!tab) return '';
  return tab.watch.latest?.title ?? valueOr('', TITLE_TIMEOUT_MS, tab.page.title());
}

/** An action fails when the policy has stopped its write. Whatever else was stopped is a note. */
export function withStoppedWrites(
  execution: Execution,
  outcome: Outcome,
): { outcome: Outcome; blocked: BlockedRequest[] } {
  const { verb, call, place, receivedAt } = execution;
  const { browser, caller, settings } = call;
  const all = browser.writes?.takeStopped((write) => isForAgent(caller.agent, write)) ?? [];
  const distinct = uniqBy(all.reverse(), labelOf);
  const stopped = distinct.slice(0, MAX_LISTED);
  const isItsOwn = ({ method, tab, navigation, madeAt }: StoppedWrite): boolean => {
    if (!verb.needsTab || hasCode(outcome, 'APPROVAL_NEEDED')) return false;
    const isFromItsPage = !tab || tab === place?.tab || tab.opener === place?.tab;
    if (!isFromItsPage || madeAt < receivedAt || method === 'WebSocket') return false;
    if (verb.kind === 'navigate') return method === 'GET' && navigation !== undefined;
    return verb.kind === 'act' && verb.touches !== 'nothing';
  };
  const itsOwn = stopped.find(isItsOwn);
  const notes = stopped
    .filter((write) => write !== itsOwn)
    .map((write) => text`[WRITE_BLOCKED] ${whyStopped(write, settings.policy)}`);
  if (distinct.length > MAX_LISTED)
    notes.push(text`[WRITE_BLOCKED] ${distinct.length - MAX_LISTED} more writes were not sent.`);
  return {
    outcome: {
      ...outcome,
      notes: [...outcome.notes, ...notes],
      error: itsOwn
        ? new Failure('WRITE_BLOCKED', whyStopped(itsOwn, settings.policy))
        : outcome.error,
    },
    blocked: stopped.map(({ url, why }) => ({
      origin: ruleText(destinationOf(url) as Destination),
      rule: why === 'blockedWrites' ? why : `writes (${why})`,
    })),
  };
}

/** What `confirm` becomes after a yes: it lets these writes go, and is then an action like any other. */
export function sendingOf(ids: string[]): Verb {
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
      // The action's `Sent:` line tells the recorded ones, with their answers.
      const unrecorded = tab.sent.include(approved, tab.network.requests);
      tab.sent.changes.approval = { confirm: tab.lastAction, cause: approved.at(-1)?.cause };
      const sent = (await writes?.send(ids)) ?? [];
      tab.sent.changes.beingSaved = [...sent];
      const untold = sent.filter((write) => unrecorded.includes(write));
      const lines = [
        ...(sent.length > 1 ? [text`Sent ${sent.length} approved requests.`] : []),
        ...(untold.length ? [text`Sent ${listed(untold)}.`] : []),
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
