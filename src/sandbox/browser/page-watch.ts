import type { Frame, Page } from 'playwright-core';
import { CHANNEL, NO_SCRIPTS, type PageReport, type Question } from '../page/protocol';
import { evaluateInPage } from '../stock/evaluate';
import { valueOr } from '../system/waiting';

/** A slow or frozen frame, an advertisement perhaps, must not hold up its page. */
const SUBFRAME_PATIENCE_MS = 250;

/** Runs in the page. One that forbids scripts has no watcher, and nothing to wait for but its loading. */
function askInPage(asked: {
  channel: string;
  noScripts: string;
  question: Question;
}): PageReport | undefined {
  const detail: { question: Question; answer?: PageReport } = { question: asked.question };
  dispatchEvent(new CustomEvent(asked.channel, { detail }));
  if (detail.answer || !matchMedia(asked.noScripts).matches) return detail.answer;

  const loading = { label: 'the page is still loading', sureToEnd: true };
  return {
    document: performance.timeOrigin,
    pending: document.readyState === 'complete' ? [] : [loading],
    changedJustNow: false,
    changed: false,
    ticking: false,
    polling: false,
    sentWrite: false,
    claimedUrls: [],
  };
}

/** Puts questions to the watcher in each frame of one page. */
export class PageWatch {
  /** The main frame's latest answer. */
  latest?: PageReport;
  /** What the page has written to the clipboard, until the agent is told. */
  copied?: string;
  private readonly unanswered = new WeakSet<Frame>();

  constructor(
    readonly page: Page,
    private readonly script: string,
  ) {}

  private async askFrame(frame: Frame, question: Question): Promise<PageReport> {
    const putQuestion = (): Promise<PageReport | undefined> =>
      evaluateInPage(frame, askInPage, { channel: CHANNEL, noScripts: NO_SCRIPTS, question });
    // A page that was open before we came, or that `document.open` has wiped, has no watcher yet.
    const report =
      (await putQuestion()) ?? (await evaluateInPage(frame, this.script).then(putQuestion));
    if (!report) throw new Error('The page does not let itself be watched.');
    if (typeof report.copied === 'string') this.copied = report.copied;
    return report;
  }

  private async askSubframe(frame: Frame, question: Question): Promise<PageReport | undefined> {
    if (this.unanswered.has(frame) || !frame.url()) return undefined;
    this.unanswered.add(frame);
    const answer = this.askFrame(frame, question).finally(() => this.unanswered.delete(frame));
    return valueOr(undefined, SUBFRAME_PATIENCE_MS, answer);
  }

  /** The main frame's report comes first. Rejects when the document is replaced meanwhile. */
  async ask(question: Question): Promise<PageReport[]> {
    const main = this.page.mainFrame();
    const others = question === 'ping' ? [] : this.page.frames().filter((frame) => frame !== main);
    const [report, ...rest] = await Promise.all([
      this.askFrame(main, question),
      ...others.map((frame) => this.askSubframe(frame, question)),
    ]);
    this.latest = report;
    return [report, ...rest.filter((other) => other !== undefined)];
  }
}
