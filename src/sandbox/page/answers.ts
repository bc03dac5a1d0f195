import { watchClipboard } from './clipboard';
import { nextFrame, now } from './clock';
import { WorkTracker } from './work-tracker';
import { DomWatcher } from './dom-watcher';
import { CHANNEL, type PageReport, type Pending, type Question } from './protocol';
import { installTraps } from './traps';
import { UnheardEdit } from './unheard-edit';

const MAX_REPORTED = 20;

/** Starts to watch the page's work, and answers the daemon's questions about it. */
export function answerQuestions(): void {
  const tracker = new WorkTracker();
  const traffic = installTraps(tracker);
  const dom = new DomWatcher(tracker);
  const takeCopied = watchClipboard();
  // It comes last, so that it takes none of our own listeners for the page's.
  const unheardEdit = new UnheardEdit();
  const documentId = Math.random();
  let loadIsOurs = true;

  function background(): { polling: boolean; ticking: boolean } {
    const { polling, ticking } = tracker.background();
    return { polling, ticking: ticking || traffic.shortIntervals.size > 0 };
  }

  function report(pending: Pending[], changedJustNow: boolean, painting: boolean): PageReport {
    const { polling, ticking } = background();
    const soonest = (item: Pending): number => (item.sureToEnd ? -1 : (item.dueInMs ?? 0));
    return {
      document: documentId,
      pending: pending.sort((a, b) => soonest(a) - soonest(b)).slice(0, MAX_REPORTED),
      changedJustNow,
      changed: dom.hadEffect,
      ticking: ticking || painting,
      polling,
      sentWrite: traffic.sentWrite,
      requestEndedMsAgo:
        tracker.requestEndedAt === undefined ? undefined : now() - tracker.requestEndedAt,
      claimedUrls: [...traffic.claimedUrls],
      copied: takeCopied(),
    };
  }

  function frameToWaitFor(): Promise<void> {
    const frameOfEdit = unheardEdit.takeFrame();
    if (!frameOfEdit) return nextFrame();
    const runsScripts = tracker.startedWork || background().ticking;
    return runsScripts ? nextFrame() : frameOfEdit;
  }

  async function check(): Promise<PageReport> {
    const started = now();
    const before = dom.changes + tracker.activity;
    await frameToWaitFor();
    const animations = dom.report();
    const loading =
      loadIsOurs && document.readyState !== 'complete'
        ? [{ label: 'the page is still loading', sureToEnd: true }]
        : [];
    return report(
      [...loading, ...tracker.report(started), ...animations.pending],
      dom.changes + tracker.activity > before,
      animations.painting,
    );
  }

  function answer(question: Question): PageReport | Promise<PageReport> {
    if (question === 'check') return check();
    if (question !== 'ping') unheardEdit.end();
    if (question === 'end') tracker.end();
    if (question === 'begin edit') unheardEdit.begin();
    if (question === 'begin' || question === 'begin edit') {
      tracker.begin();
      dom.begin();
      traffic.claimedUrls.clear();
      traffic.sentWrite = false;
      loadIsOurs = false;
    }
    return report([], false, false);
  }

  addEventListener(CHANNEL, (event) => {
    const box = (event as CustomEvent<{ question: Question; answer?: unknown }>).detail;
    box.answer ??= answer(box.question);
  });
}
