/** Finds the tab and the agent that a paused request belongs to. */
import { maxBy } from 'es-toolkit';
import type { CDPSession, Request } from 'playwright-core';
import { originOf } from '../../command/urls';
import type { OutgoingRequest } from '../../command/request-body';
import { NO_SCENE } from '../../in-page/protocol/write-scene';
import { frameIdOf } from '../../stock/runtime/server-side';
import { until } from '../../system/waiting';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';
import type { Cause } from './changed-fields';

/**
 * A request can be paused before Playwright has reported its frame or the page's original request.
 */
const REPORT_TIMEOUT_MS = 1_000;

/** Empty for a worker that no open page uses. */
export interface WriteSource {
  /** Absent for a worker that several tabs share. */
  tab?: Tab;
  agent?: string;
  /** The command that was running. */
  action?: string;
  cause?: Cause;
  /** The page's original request, when a service worker sends this one on its behalf. */
  forwarded?: Request;
}

function agentOn(tab: Tab): string {
  return tab.lastAction?.agent ?? (tab.opener ? agentOn(tab.opener) : tab.owner);
}

/** The running action and its page context. A command that only navigates has no context. */
function causeIn({ lastAction, sent }: Tab): Cause | undefined {
  if (!lastAction?.isRunning) return undefined;
  const { latestCause, approval } = sent.changes;
  if (approval?.confirm === lastAction) return approval.cause;
  return latestCause?.action === lastAction ? latestCause : { ...NO_SCENE, action: lastAction };
}

function sourceIn(tab: Tab): WriteSource {
  const { verb, control, isRunning } = tab.lastAction ?? {};
  const action = isRunning ? [verb, control].filter(Boolean).join(' ') : undefined;
  return { tab, agent: agentOn(tab), action, cause: causeIn(tab) };
}

function tabWithFrame(tabs: Tabs, frameId: string | undefined): Tab | undefined {
  if (!frameId) return undefined;
  return tabs.open.find(({ page }) => page.frames().some((frame) => frameIdOf(frame) === frameId));
}

function tabsOnOrigin(tabs: Tabs, url: string): Tab[] {
  const origin = originOf(url.replace(/^blob:/, ''));
  if (!origin) return [];
  return tabs.open.filter(({ page }) =>
    page.frames().some((frame) => originOf(frame.url()) === origin),
  );
}

/**
 * For a request that is linked to tabs only by its origin. Prefers a tab with a running action, and
 * then the one acted on last.
 */
export function sourceAmong(candidates: Tab[]): WriteSource {
  const running = candidates.filter(({ lastAction }) => lastAction?.isRunning);
  const likely = running.length ? running : candidates;
  if (likely.length === 1) return sourceIn(likely[0]);
  const latest = maxBy(likely, ({ lastAction }) => lastAction?.startedAt ?? 0);
  return latest ? { agent: agentOn(latest) } : {};
}

export class WriteSources {
  /** Page requests that have already been matched to a service worker's request. */
  private readonly forwarded = new WeakSet<Request>();

  constructor(
    private readonly tabs: Tabs,
    private readonly session: CDPSession,
  ) {}

  /** For a worker's request, `frameId` is the worker's target id. */
  async find(frameId: string, write: OutgoingRequest): Promise<WriteSource> {
    const { tabs, session } = this;
    const tab = tabWithFrame(tabs, frameId);
    if (tab) return sourceIn(tab);

    const target = await session.send('Target.getTargetInfo', { targetId: frameId }).then(
      ({ targetInfo }) => targetInfo,
      () => undefined,
    );
    if (target?.type === 'service_worker') return this.behindServiceWorker(target.url, write);
    if (target?.type.endsWith('worker')) return sourceAmong(tabsOnOrigin(tabs, target.url));
    // A popup becomes a tab only when its first request gets a response.
    const findTab = (): Tab | undefined =>
      tabWithFrame(tabs, frameId) ?? tabWithFrame(tabs, target?.openerId);
    await until(() => findTab() !== undefined, { timeoutMs: REPORT_TIMEOUT_MS });
    const lateTab = findTab();
    return lateTab
      ? sourceIn(lateTab)
      : sourceAmong(tabsOnOrigin(tabs, write.headers.referer ?? ''));
  }

  private async behindServiceWorker(
    workerUrl: string,
    write: OutgoingRequest,
  ): Promise<WriteSource> {
    const candidates = tabsOnOrigin(this.tabs, workerUrl);
    let source: WriteSource | undefined;
    const isFound = (): boolean => (source ??= this.takeForwarded(write)) !== undefined;
    if (!isFound() && candidates.length > 1) await until(isFound, { timeoutMs: REPORT_TIMEOUT_MS });
    return source ?? sourceAmong(candidates);
  }

  private takeForwarded({ method, url, body }: OutgoingRequest): WriteSource | undefined {
    const isSame = (request: Request): boolean =>
      request.method() === method &&
      request.url() === url &&
      !this.forwarded.has(request) &&
      (!body || request.postDataBuffer()?.equals(body) !== false);
    for (const tab of this.tabs.open) {
      const forwarded = tab.network.requests.find(isSame);
      if (!forwarded) continue;
      this.forwarded.add(forwarded);
      return { ...sourceIn(tab), forwarded };
    }
    return undefined;
  }
}
