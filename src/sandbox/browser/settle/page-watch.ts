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

/** A slow or frozen frame, such as an advertisement, must not block its page. */
const SUBFRAME_TIMEOUT_MS = 250;
const MAX_PRINTOUTS = 3;
const FRESH_MS = 20;

/** Sends requests to the watcher in each frame of one page. */
export class PageWatch {
  /** The main frame's latest report. */
  latest?: PageReport;
  /** The text that the page has copied to the clipboard, until it is reported to the agent. */
  copied?: string;
  /** The documents that the page has printed, until they are reported to the agent. */
  readonly printed: Printout[] = [];
  hasDeclinedPasskey = false;
  /** The fields, in any frame, whose validation blocked a form during the current action. */
  invalidFields: InvalidField[] = [];
  private checkedAt = 0;
  private ending?: NodeJS.Immediate;
  private readonly unanswered = new WeakSet<Frame>();

  constructor(
    readonly page: Page,
    private readonly script: string,
  ) {}

  /** Facts from the latest check, if it has only just run. */
  get freshFacts(): { title: string; offersTools: boolean } | undefined {
    const { title, offersTools = false } = this.latest ?? {};
    const isFresh = Date.now() - this.checkedAt < FRESH_MS;
    return isFresh && title !== undefined ? { title, offersTools } : undefined;
  }

  private async askFrame(frame: Frame, question: WatcherRequest): Promise<PageReport> {
    const sendRequest = (): Promise<PageReport | undefined> =>
      evaluateInPage(frame, askWatcherInPage, {
        channel: CHANNEL,
        noScripts: NO_SCRIPTS,
        question,
      });
    // A page has no watcher if it loaded before we attached, or if `document.open` cleared it.
    const report =
      (await sendRequest()) ?? (await evaluateInPage(frame, this.script).then(sendRequest));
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
    return valueOr(undefined, SUBFRAME_TIMEOUT_MS, answer);
  }

  /** Tells the watcher that the action is over, without delaying the command's result. */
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
