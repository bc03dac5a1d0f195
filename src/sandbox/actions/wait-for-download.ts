/** Implements `wait download`. */
import { relative } from 'node:path';
import { pull } from 'es-toolkit';
import { AgentError } from '../../shared/text/errors';
import { lines, own, quoted, text, type Wording } from '../../shared/text/text';
import type { DownloadEntry } from '../browser/downloads';
import type { NotableResponse } from '../browser/network/notable-responses';
import { hasFailed } from '../browser/network/sent-writes';
import { done, type Outcome, resultSection } from '../command/outcome';
import { until } from '../system/waiting';
import type { TabCall } from './call';
import { describeWrite } from './sent/wording';

const RETRY_MS = 50;
/** A page that exports several files starts them a moment apart. */
const NEXT_FILE_MS = 300;

/** Each download satisfies only one wait. */
const reported = new WeakSet<DownloadEntry>();

function downloadsOfTab({ browser, tab }: TabCall): DownloadEntry[] {
  return browser.downloads.entries.filter((entry) => entry.tab === tab || entry.opener === tab);
}

/** Unreported downloads, except those that finished before the tab's latest input. */
function awaitedDownloads(call: TabCall): DownloadEntry[] {
  const since = call.tab.lastInput?.at ?? 0;
  return downloadsOfTab(call).filter(
    (entry) => !reported.has(entry) && (entry.endedAt ?? Infinity) >= since,
  );
}

function savedLine({ cwd }: TabCall, { name, file = '' }: DownloadEntry): Wording {
  const nearby = relative(cwd, file);
  return text`Downloaded ${quoted(name, { maxChars: 100 })} to ${nearby.startsWith('..') ? file : nearby}`;
}

/** What the tab's latest input produced instead of a file: a page, or else a failed request. */
function responseInstead(call: TabCall): NotableResponse | undefined {
  const { responses, lastInput } = call.tab;
  const since = lastInput?.at ?? 0;
  const hadFile = downloadsOfTab(call).some(({ endedAt = Infinity }) => endedAt >= since);
  const candidates = hadFile ? [] : responses.since(since);
  return candidates.findLast(({ loadsIn }) => loadsIn) ?? candidates.at(-1);
}

function insteadSentence({ browser, tab }: TabCall, response: NotableResponse): Wording {
  const request = describeWrite(response, { browser, pageUrl: tab.url });
  if (!response.loadsIn) return text`A request has failed since the last action: ${request}.`;
  const page = hasFailed(response) ? text`an error page` : text`a page`;
  return text`The last action loaded ${page} in ${own(response.loadsIn)}, not a file: ${request}.`;
}

/** An error page in this tab ends the wait. Any other page may still start the download. */
function errorPageOf(call: TabCall): NotableResponse | undefined {
  const response = responseInstead(call);
  return response?.loadsIn === 'this tab' && hasFailed(response) ? response : undefined;
}

function noFileError(call: TabCall, timeoutMs: number): AgentError {
  const running = awaitedDownloads(call).find(({ state }) => state === 'running');
  const again = text`To wait longer, run: playwright-cli wait download --timeout=${Math.max(2 * timeoutMs, 60_000)}`;
  if (running) {
    const name = quoted(running.name, { maxChars: 100 });
    return new AgentError(text`Timed out after ${timeoutMs} ms: ${name} is still arriving.`, again);
  }
  const errorPage = errorPageOf(call);
  const look = text`To see what the page says, run: playwright-cli read`;
  if (errorPage) return new AgentError(insteadSentence(call, errorPage), look);

  const timedOut = text`Timed out after ${timeoutMs} ms: no new download has started.`;
  const response = responseInstead(call);
  if (response) {
    const next =
      response.loadsIn === 'a new tab'
        ? text`To find that tab, run: playwright-cli tab-list`
        : look;
    return new AgentError(
      text`${timedOut} ${insteadSentence(call, response)}`,
      lines([next, again]),
    );
  }
  const earlier = downloadsOfTab(call).findLast(({ state }) => state === 'saved');
  const history = earlier ? text` Earlier: ${savedLine(call, earlier)}` : text``;
  return new AgentError(text`${timedOut}${history}`, again);
}

export async function waitForDownload(call: TabCall, timeoutMs: number): Promise<Outcome> {
  const { tab, signal } = call;
  const haveEnded = (quietMs: number): boolean => {
    const awaited = awaitedDownloads(call);
    const hasEnded = ({ endedAt = Infinity }: DownloadEntry): boolean =>
      Date.now() - endedAt >= quietMs;
    return awaited.length > 0 && awaited.every(hasEnded);
  };
  const isOver = (): boolean =>
    haveEnded(NEXT_FILE_MS) || tab.hasModal || errorPageOf(call) !== undefined;
  await until(isOver, { timeoutMs, intervalMs: RETRY_MS, signal });
  if (!haveEnded(0)) {
    tab.assertNoModal();
    throw noFileError(call, timeoutMs);
  }

  const ended = awaitedDownloads(call);
  for (const entry of ended) reported.add(entry);
  const problems = ended.flatMap(({ problem }) => problem ?? []);
  // The error reports these problems, so do not repeat them as notes.
  pull(tab.pendingNotes, problems);
  const saved = ended.filter(({ problem }) => !problem).map((entry) => savedLine(call, entry));
  const outcome = done(...(saved.length ? [resultSection(...saved)] : []));
  return problems.length ? { ...outcome, error: new AgentError(lines(problems)) } : outcome;
}
