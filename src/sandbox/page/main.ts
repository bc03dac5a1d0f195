import { nextFrame, now } from './clock';
import { Ledger } from './ledger';
import { Motion } from './motion';
import {
  CHANNEL,
  HUGE_PAGE_ELEMENTS,
  type PageReport,
  type Pending,
  type Question,
} from './protocol';
import { installTraps } from './traps';

const MAX_REPORTED = 20;

const ledger = new Ledger();
const traffic = installTraps(ledger);
const motion = new Motion(ledger);
const documentId = Math.random();
const allElements = document.getElementsByTagName('*');
let loadIsOurs = true;

let found = { revision: -1, selectors: [] as string[] };

function editors(): string[] {
  if (found.revision === motion.revision) return found.selectors;
  const all = [...document.querySelectorAll<HTMLElement>('[contenteditable]')];
  const selectors = all.flatMap((element, index) => {
    const unnamed =
      element.isContentEditable && !element.hasAttribute('role') && element.offsetHeight > 1;
    return unnamed
      ? [all.length > 1 ? `[contenteditable] >> nth=${index}` : '[contenteditable]']
      : [];
  });
  found = { revision: motion.revision, selectors: selectors.slice(0, 3) };
  return found.selectors;
}

function report(pending: Pending[], stirred: boolean, painting: boolean): PageReport {
  const { polling, ticking } = ledger.background();
  const soonest = (item: Pending): number => (item.firm ? -1 : (item.dueInMs ?? 0));
  return {
    document: documentId,
    revision: motion.revision,
    pending: pending.sort((a, b) => soonest(a) - soonest(b)).slice(0, MAX_REPORTED),
    stirred,
    changed: motion.hadEffect,
    ticking: ticking || painting || traffic.shortIntervals.size > 0,
    polling,
    wrote: traffic.wrote,
    requestEndedMsAgo:
      ledger.requestEndedAt === undefined ? undefined : now() - ledger.requestEndedAt,
    claimedUrls: [...traffic.claimedUrls],
    editors: editors(),
    elements: allElements.length,
    changedTexts: allElements.length > HUGE_PAGE_ELEMENTS ? motion.changedTexts() : [],
  };
}

async function check(): Promise<PageReport> {
  const started = now();
  const before = motion.changes + ledger.activity;
  await nextFrame();
  const animations = motion.report();
  const loading =
    loadIsOurs && document.readyState !== 'complete'
      ? [{ label: 'the page is still loading', firm: true }]
      : [];
  return report(
    [...loading, ...ledger.report(started), ...animations.pending],
    motion.changes + ledger.activity > before,
    animations.painting,
  );
}

function answer(question: Question): PageReport | Promise<PageReport> {
  if (question === 'check') return check();
  if (question === 'end') ledger.end();
  if (question === 'begin') {
    ledger.begin();
    motion.begin();
    traffic.claimedUrls.clear();
    traffic.wrote = false;
    loadIsOurs = false;
  }
  return report([], false, false);
}

addEventListener(CHANNEL, (event) => {
  const box = (event as CustomEvent<{ question: Question; answer?: unknown }>).detail;
  box.answer ??= answer(box.question);
});
