import { nextFrame, now } from './clock';
import { WorkTracker } from './work-tracker';
import { DomWatcher } from './dom-watcher';
import {
  CHANNEL,
  HUGE_PAGE_ELEMENTS,
  type PageReport,
  type Pending,
  type Question,
} from './protocol';
import { installTraps } from './traps';

const MAX_REPORTED = 20;

const tracker = new WorkTracker();
const traffic = installTraps(tracker);
const dom = new DomWatcher(tracker);
const documentId = Math.random();
const allElements = document.getElementsByTagName('*');
let loadIsOurs = true;

let found = { revision: -1, selectors: [] as string[] };

function editors(): string[] {
  if (found.revision === dom.revision) return found.selectors;
  const all = [...document.querySelectorAll<HTMLElement>('[contenteditable]')];
  const selectors = all.flatMap((element, index) => {
    const unnamed =
      element.isContentEditable && !element.hasAttribute('role') && element.offsetHeight > 1;
    return unnamed
      ? [all.length > 1 ? `[contenteditable] >> nth=${index}` : '[contenteditable]']
      : [];
  });
  found = { revision: dom.revision, selectors: selectors.slice(0, 3) };
  return found.selectors;
}

function report(pending: Pending[], changedJustNow: boolean, painting: boolean): PageReport {
  const { polling, ticking } = tracker.background();
  const soonest = (item: Pending): number => (item.sureToEnd ? -1 : (item.dueInMs ?? 0));
  return {
    document: documentId,
    revision: dom.revision,
    pending: pending.sort((a, b) => soonest(a) - soonest(b)).slice(0, MAX_REPORTED),
    changedJustNow,
    changed: dom.hadEffect,
    ticking: ticking || painting || traffic.shortIntervals.size > 0,
    polling,
    sentWrite: traffic.sentWrite,
    requestEndedMsAgo:
      tracker.requestEndedAt === undefined ? undefined : now() - tracker.requestEndedAt,
    claimedUrls: [...traffic.claimedUrls],
    editors: editors(),
    elements: allElements.length,
    changedTexts: allElements.length > HUGE_PAGE_ELEMENTS ? dom.changedTexts() : [],
  };
}

async function check(): Promise<PageReport> {
  const started = now();
  const before = dom.changes + tracker.activity;
  await nextFrame();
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
  if (question === 'end') tracker.end();
  if (question === 'begin') {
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
