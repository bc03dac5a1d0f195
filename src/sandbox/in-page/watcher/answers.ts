import { CHANNEL, type PageReport, type Pending, type WatcherRequest } from '../protocol/watcher';
import { watchClipboard } from './clipboard';
import { nextFrame, nextTasks, now } from './clock';
import { DomWatcher } from './dom-watcher';
import { replaceFilePickers } from './file-pickers';
import { FormValidation } from './form-validation';
import { FrameUse } from './frame-use';
import { declinePasskeys } from './passkeys';
import { watchPrinting } from './printing';
import { installTraps } from './traps';
import { watchTools } from './web-mcp';
import { WorkTracker } from './work-tracker';

const MAX_REPORTED = 20;

/** Starts tracking the page's work, and answers the daemon's requests about it. */
export function answerQuestions(): void {
  const offersTools = watchTools();
  const tracker = new WorkTracker();
  const traffic = installTraps(tracker);
  const dom = new DomWatcher(tracker);
  const takeCopied = watchClipboard();
  const takePrinted = watchPrinting();
  replaceFilePickers(tracker);
  const takeDeclined = declinePasskeys();
  const validation = new FormValidation();
  const frameUse = new FrameUse();
  /**
   * `tracker.activity` at the last check, unless the page had just changed with nothing pending.
   */
  let waitingSince: number | undefined;
  const documentId = Math.random();
  let loadIsOurs = true;
  // Each edit starts afresh, so that its first check does not wait for a frame.
  addEventListener('input', () => (waitingSince = undefined), true);

  function report(pending: Pending[], changedJustNow: boolean, painting: boolean): PageReport {
    const { polling, ticking } = tracker.background();
    const soonest = (item: Pending): number => (item.sureToEnd ? -1 : (item.dueInMs ?? 0));
    return {
      document: documentId,
      title: String(document.title).slice(0, 500),
      offersTools: offersTools(),
      pending: pending.sort((a, b) => soonest(a) - soonest(b)).slice(0, MAX_REPORTED),
      changedJustNow,
      changed: dom.hadEffect,
      ticking: ticking || painting || traffic.shortIntervals.size > 0,
      polling,
      sentWrite: traffic.sentWrite,
      invalidFields: validation.report(),
      requestEndedMsAgo:
        tracker.requestEndedAt === undefined ? undefined : now() - tracker.requestEndedAt,
      claimedUrls: [...traffic.claimedUrls],
      workerUrls: [...traffic.workerUrls],
      printed: takePrinted(),
      declinedPasskey: takeDeclined(),
      copied: takeCopied(),
    };
  }

  /** Waits long enough for the page to react to the input so far. */
  function pause(): Promise<void> {
    if (frameUse.isNeeded) return nextFrame();
    // While work may be pending, check once per frame, or as soon as some work ends.
    return waitingSince === tracker.activity
      ? Promise.race([nextFrame(), tracker.nextEnd().then(nextTasks)])
      : nextTasks();
  }

  async function check(finishesAnimations: boolean): Promise<PageReport> {
    const started = now();
    const before = dom.changes + tracker.activity;
    const hasFinishedAny = finishesAnimations && dom.finishAnimations();
    await (hasFinishedAny ? nextFrame() : pause());
    const animations = dom.report();
    const loading =
      loadIsOurs && document.readyState !== 'complete'
        ? [{ label: 'the page is still loading', sureToEnd: true }]
        : [];
    const pending = [...loading, ...tracker.report(started), ...animations.pending];
    const changedJustNow = dom.changes + tracker.activity > before;
    waitingSince = pending.length > 0 || !changedJustNow ? tracker.activity : undefined;
    return report(pending, changedJustNow, animations.painting);
  }

  function answer(question: WatcherRequest): PageReport | Promise<PageReport> {
    if (question === 'check') return check(false);
    if (question === 'fast-forward') return check(true);

    if (question === 'end') tracker.end();

    if (question === 'begin') {
      tracker.begin();
      dom.begin();
      validation.begin();
      frameUse.begin();
      waitingSince = undefined;
      traffic.claimedUrls.clear();
      traffic.sentWrite = false;
      loadIsOurs = false;
    }
    return report([], false, false);
  }

  addEventListener(CHANNEL, (event) => {
    const box = (event as CustomEvent<{ question: WatcherRequest; answer?: unknown }>).detail;
    box.answer ??= answer(box.question);
  });
}
