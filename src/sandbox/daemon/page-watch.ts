import type { Frame, Page } from 'playwright-core';
import { CHANNEL, type PageReport, type Question } from '../page/protocol';
import { within } from '../system/waiting';

/** A slow or frozen frame, an advertisement perhaps, must not hold up its page. */
const SUBFRAME_PATIENCE_MS = 250;

/** Puts questions to the watcher in each frame of one page. */
export class PageWatch {
  /** The main frame's latest answer. */
  latest?: PageReport;
  private readonly silent = new WeakSet<Frame>();

  constructor(
    private readonly page: Page,
    private readonly script: string,
  ) {}

  private async askFrame(frame: Frame, question: Question): Promise<PageReport> {
    const put = (): Promise<PageReport | undefined> =>
      frame.evaluate(
        ([channel, text]) => {
          const detail: { question: string; answer?: PageReport } = { question: text };
          dispatchEvent(new CustomEvent(channel, { detail }));
          return detail.answer;
        },
        [CHANNEL, question],
      );
    // A page that was open before we came, or that `document.open` has wiped, has no watcher yet.
    const report = (await put()) ?? (await frame.evaluate(this.script).then(put));
    if (!report) throw new Error('The page does not let itself be watched.');
    return report;
  }

  private async askSubframe(frame: Frame, question: Question): Promise<PageReport | undefined> {
    if (this.silent.has(frame) || !frame.url()) return undefined;
    const answer = this.askFrame(frame, question)
      .catch(() => undefined)
      .finally(() => this.silent.delete(frame));
    this.silent.add(frame);
    return within(SUBFRAME_PATIENCE_MS, answer);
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
