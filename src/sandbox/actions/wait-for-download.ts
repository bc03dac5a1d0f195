/** `wait download`. */
import { relative } from 'node:path';
import { pull } from 'es-toolkit';
import { AgentError } from '../../shared/text/errors';
import { lines, quoted, text, type Wording } from '../../shared/text/text';
import type { DownloadEntry } from '../browser/downloads';
import { done, type Outcome, resultSection } from '../command/outcome';
import { until } from '../system/waiting';
import type { TabCall } from './call';

const RETRY_MS = 50;
/** A page that exports several files starts them a moment apart. */
const NEXT_FILE_MS = 300;

/** Each download ends one wait. */
const reported = new WeakSet<DownloadEntry>();

function downloadsOfTab({ browser, tab }: TabCall): DownloadEntry[] {
  return browser.downloads.entries.filter((entry) => entry.tab === tab || entry.opener === tab);
}

/** A file that had arrived before the tab's latest input is not that input's. */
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

function timeoutError(call: TabCall, timeoutMs: number): AgentError {
  const running = awaitedDownloads(call).find(({ state }) => state === 'running');
  const again = text`To wait longer, run: playwright-cli wait download --timeout=${Math.max(2 * timeoutMs, 60_000)}`;
  if (running) {
    const name = quoted(running.name, { maxChars: 100 });
    return new AgentError(text`Timed out after ${timeoutMs} ms: ${name} is still arriving.`, again);
  }
  const earlier = downloadsOfTab(call).findLast(({ state }) => state === 'saved');
  const history = earlier ? text` Earlier: ${savedLine(call, earlier)}` : text``;
  return new AgentError(
    text`Timed out after ${timeoutMs} ms: no new download has started.${history}`,
    again,
  );
}

export async function waitForDownload(call: TabCall, timeoutMs: number): Promise<Outcome> {
  const { tab, signal } = call;
  const haveEnded = (quietMs: number): boolean => {
    const awaited = awaitedDownloads(call);
    const hasEnded = ({ endedAt = Infinity }: DownloadEntry): boolean =>
      Date.now() - endedAt >= quietMs;
    return awaited.length > 0 && awaited.every(hasEnded);
  };
  const isOver = (): boolean => haveEnded(NEXT_FILE_MS) || tab.hasModal;
  await until(isOver, { timeoutMs, intervalMs: RETRY_MS, signal });
  if (!haveEnded(0)) {
    tab.assertNoModal();
    throw timeoutError(call, timeoutMs);
  }

  const ended = awaitedDownloads(call);
  for (const entry of ended) reported.add(entry);
  const problems = ended.flatMap(({ problem }) => problem ?? []);
  // The error says them, so the notes need not.
  pull(tab.pendingNotes, problems);
  const saved = ended.filter(({ problem }) => !problem).map((entry) => savedLine(call, entry));
  const outcome = done(...(saved.length ? [resultSection(...saved)] : []));
  return problems.length ? { ...outcome, error: new AgentError(lines(problems)) } : outcome;
}
