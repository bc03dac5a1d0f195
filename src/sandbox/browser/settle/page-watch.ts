import type { Frame, Page } from 'playwright-core';
import {
  CHANNEL,
  type InvalidField,
  NO_SCRIPTS,
  type PageReport,
  type Printout,
  type WatcherRequest,
} from '../../in-page/protocol/watcher';
import { askWatcherInPage } from '../../in-page/snippets';
import { evaluateInPage } from '../../stock/runtime/evaluate';
import { valueOr } from '../../system/waiting';

/** A slow or frozen frame, an advertisement perhaps, must not delay its page. */
const SUBFRAME_PATIENCE_MS = 250;
const MAX_PRINTOUTS = 3;
const FRESH_MS = 20;

/** Puts questions to the watcher in each frame of one page. */
export class PageWatch {
  /** The main frame's latest answer. */
  latest?: PageReport;
  /** What the page has written to the clipboard, until the agent is told. */
  copied?: string;
  /** The same for what it has printed. */
  readonly printed: Printout[] = [];
  hasDeclinedPasskey = false;
  /** The fields, in any frame, that have stopped a form during the current action. */
  invalidFields: InvalidField[] = [];
  private checkedAt = 0;
  private ending?: NodeJS.Immediate;
  private readonly unanswered = new WeakSet<Frame>();

  constructor(
    readonly page: Page,
    private readonly script: string,
  ) {}

  /** What the page said as it came to rest, if that was a moment ago. */
  get freshFacts(): { title: string; offersTools: boolean } | undefined {
    const { title, offersTools = false } = this.latest ?? {};
    const isFresh = Date.now() - this.checkedAt < FRESH_MS;
    return isFresh && title !== undefined ? { title, offersTools } : undefined;
  }

  private async askFrame(frame: Frame, question: WatcherRequest): Promise<PageReport> {
    const putQuestion = (): Promise<PageReport | undefined> =>
      evaluateInPage(frame, askWatcherInPage, {
        channel: CHANNEL,
        noScripts: NO_SCRIPTS,
        question,
      });
    // A page that was open before we came, or that `document.open` has wiped, has no watcher yet.
    const report =
      (await putQuestion()) ?? (await evaluateInPage(frame, this.script).then(putQuestion));
    if (!report) throw new Error('The page does not let itself be watched.');
    if (typeof report.copied === 'string') this.copied = report.copied;
    this.hasDeclinedPasskey ||= report.declinedPasskey === true;
    if (Array.isArray(report.printed) && this.printed.length < MAX_PRINTOUTS)
      this.printed.push(...report.printed);
    return report;
  }

  private async askSubframe(
    frame: Frame,
    question: WatcherRequest,
  ): Promise<PageReport | undefined> {
    if (this.unanswered.has(frame) || !frame.url()) return undefined;
    this.unanswered.add(frame);
    const answer = this.askFrame(frame, question).finally(() => this.unanswered.delete(frame));
    return valueOr(undefined, SUBFRAME_PATIENCE_MS, answer);
  }

  /** Tells the page that an action is over, once the command has its answer on the way. */
  endSoon(): void {
    this.ending = setImmediate(() => this.ask('end').catch(() => undefined));
  }

  /** The main frame's report comes first. Rejects when the document is replaced meanwhile. */
  async ask(question: WatcherRequest): Promise<PageReport[]> {
    if (question === 'begin') clearImmediate(this.ending);
    const main = this.page.mainFrame();
    const others = question === 'ping' ? [] : this.page.frames().filter((frame) => frame !== main);
    const [report, ...rest] = await Promise.all([
      this.askFrame(main, question),
      ...others.map((frame) => this.askSubframe(frame, question)),
    ]);
    this.latest = report;
    this.checkedAt = question === 'check' || question === 'fast-forward' ? Date.now() : 0;
    const reports = [report, ...rest.filter((other) => other !== undefined)];
    this.invalidFields = reports.flatMap(({ invalidFields }) => invalidFields ?? []);
    return reports;
  }
}
