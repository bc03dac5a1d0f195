import { groupBy } from 'es-toolkit';
import { digest } from '../../../shared/secrets/digest';
import type { Mask } from '../../../shared/secrets/mask';
import { AgentError } from '../../../shared/text/errors';
import { withoutLookalikes } from '../../../shared/text/print';
import { inline, own, text, word, Wording } from '../../../shared/text/text';
import { Tab } from '../../browser/tabs/tab';
import { done, type Outcome, resultSection } from '../../command/outcome';
import type { DrawnRow } from '../../in-page/protocol/rows';
import { BYTE_ORDER_MARK } from '../../session/wire';
import { wordsOfRow } from '../../snapshot/row-order';
import { deadlineMs } from '../../system/deadlines';
import { TIMED_OUT, until } from '../../system/waiting';
import { pageIdOf } from '../approval';
import type { TabCall } from '../call';
import { idOf } from '../targets/element';
import { UNSEEN_LEFT_OUT } from './content';
import { lastingTarget, nextControl, pressNext } from './next-page';
import { RowPrinter, sectionsOf } from './row-printer';
import type { FoundRows } from './row-sets';
import { RowWalk, sameSetNow } from './row-walk';
import { SavedText } from './saved-text';

/** `read --all`: every row of a list, over all its screens and pages, printed as it comes. */

const DEFAULT_LIMIT = 10_000;
/** For the last step, the way back and the answer. */
const DEADLINE_MARGIN_MS = 12_000;
/** A page may be drawn by a way that settling does not see. */
const PAGE_PATIENCE_MS = 2_000;

export interface AllOptions {
  isCsv: boolean;
  showsLinks?: boolean;
  next?: string;
  limit?: number;
  save?: string;
}

const unfinished = new WeakMap<Tab, Harvest>();

class Harvest {
  private walk: RowWalk;
  private readonly printer: RowPrinter;
  /** Read, and not printed yet. */
  private waiting: DrawnRow[] = [];
  /** The last page's totals, which come after all rows. */
  private foot: DrawnRow[] = [];
  /** The words of this page's rows, and how many of them the page before had too. */
  private onPage: string[] = [];
  private onPageBefore: string[] = [];
  private readonly pagesSeen = new Set<string>();
  private isOver = false;
  private hasPrinted = false;
  count = 0;
  file?: SavedText;
  /** The page on which it stopped. */
  pageId = '';

  constructor(
    set: FoundRows,
    readonly options: AllOptions,
    mask: Mask,
  ) {
    this.walk = new RowWalk(set, !options.next && set.kind !== 'code');
    this.printer = new RowPrinter(set.kind, options, mask);
  }

  /** Resolves to why it has stopped short, if it has. */
  async run(
    call: TabCall,
    limit: number,
    output: (lines: string) => void,
  ): Promise<Wording | undefined> {
    const allowedMs = Math.min(call.endsAt - Date.now(), deadlineMs('COMMAND'));
    const stopsAt = Date.now() + allowedMs - Math.min(DEADLINE_MARGIN_MS, allowedMs / 3);
    for (let left = limit; ;) {
      const rows = this.waiting.splice(0, left);
      left -= rows.length;
      this.count += rows.length;
      const isLast = this.isOver && !this.waiting.length;
      this.print([...rows, ...(isLast ? this.foot : [])], isLast, output);
      if (isLast) return undefined;
      if (this.waiting.length) return text`at the limit of ${limit} rows`;
      if (Date.now() > stopsAt) return text`for lack of time`;
      await this.readOn(call);
    }
  }

  private print(rows: DrawnRow[], isLast: boolean, output: (lines: string) => void): void {
    if (!rows.length && (this.hasPrinted || !isLast)) return;
    // Any later row may be one that needs the mark.
    const mark = this.options.isCsv && !this.hasPrinted ? BYTE_ORDER_MARK : '';
    this.hasPrinted = true;
    output(mark + withoutLookalikes(this.printer.textOf(this.walk.head, rows)));
  }

  private async readOn(call: TabCall): Promise<void> {
    if (this.walk.isOver) this.isOver = !(await this.turnPage(call));
    if (this.isOver) return;
    const { body = [], foot } = groupBy(await this.walk.step(call), ({ section }) => section);
    this.foot = foot ?? this.foot;
    for (const row of body) {
      const place = this.onPage.push(wordsOfRow(row)) - 1;
      if (place >= this.onPageBefore.length) this.waiting.push(row);
    }
  }

  /** False when there is no further page. */
  private async turnPage(call: TabCall): Promise<boolean> {
    const { next } = this.options;
    if (!next) return false;
    this.pagesSeen.add(digest((await this.drawnWords(call, this.walk.set)).join('\n')));
    if (!(await pressNext(call, next))) return false;
    let set: FoundRows | undefined;
    let drawn: string[] = [];
    const isNew = async (): Promise<boolean> => {
      set = await sameSetNow(call, this.walk.set);
      drawn = set ? await this.drawnWords(call, set) : [];
      return drawn.length > 0 && !this.pagesSeen.has(digest(drawn.join('\n')));
    };
    const waited = await until(isNew, {
      timeoutMs: PAGE_PATIENCE_MS,
      intervalMs: 100,
      signal: call.signal,
    });
    if (waited === TIMED_OUT && !set)
      throw new AgentError(
        text`The page after row ${this.count} has no such rows. To see what it has, run: playwright-cli read`,
      );
    if (waited === TIMED_OUT || !set) return false;
    // "Load more" keeps the rows that were there.
    const keepsRows =
      drawn.length > this.onPage.length &&
      this.onPage.every((words, place) => words === drawn[place]);
    this.onPageBefore = keepsRows ? this.onPage : [];
    this.onPage = [];
    this.walk = Object.assign(new RowWalk(set, false), { hasUnseenText: this.walk.hasUnseenText });
    return true;
  }

  private async drawnWords({ tab }: TabCall, set: FoundRows): Promise<string[]> {
    const drawn = await tab.looks.inspector.call(set.frame, 'drawnRows', idOf(set));
    return sectionsOf(drawn?.rows ?? []).body.map(wordsOfRow);
  }

  /** Runs `work`, and scrolls back unless the page has been turned. */
  async inPlace<T>(call: TabCall, work: () => Promise<T>): Promise<T> {
    const { walk } = this;
    const position = await walk.position(call);
    const result = await work();
    if (this.walk === walk && !this.pagesSeen.size) await walk.scrollTo(call, position);
    return result;
  }

  notes(stop: Wording | undefined): Wording[] {
    const { set, head, hasUnseenText, pending } = this.walk;
    const notes = [...this.printer.takeNotes(), ...(hasUnseenText ? [UNSEEN_LEFT_OUT] : [])];
    if (stop)
      return [
        ...notes,
        text`Stopped ${stop}, after row ${this.count}. There are more. To go on from there, run: playwright-cli read --more`,
      ];
    if (pending.length)
      notes.push(
        text`More rows may come, since this is still pending: ${inline(pending[0], { maxChars: 130 })}`,
      );
    if ((set.declaredRows ?? 0) > this.count + head.length + this.foot.length)
      notes.push(
        text`The table says that it has ${set.declaredRows ?? 0} rows, and ${this.count} were read. For its other pages, add --next=<the control that leads on>.`,
      );
    return notes;
  }
}

async function gather(
  call: TabCall,
  harvest: Harvest,
  { limit = DEFAULT_LIMIT, save }: Pick<AllOptions, 'limit' | 'save'>,
): Promise<Outcome> {
  const { tab, request } = call;
  if (save !== undefined)
    harvest.file ??= new SavedText(call, save, harvest.options.isCsv ? 'csv' : 'md');
  const { file } = harvest;
  const kept: string[] = [];
  const isStreamed = request.format !== 'json' && !request.flags.quiet;
  const output = file
    ? (lines: string): void => file.append(lines)
    : isStreamed
      ? call.printEarly
      : (lines: string): void => void kept.push(lines.replace(BYTE_ORDER_MARK, ''));

  unfinished.delete(tab);
  const stop = await harvest.inPlace(call, () => harvest.run(call, limit, output));
  if (stop) unfinished.set(tab, Object.assign(harvest, { pageId: pageIdOf(tab) }));
  return {
    ...done(
      ...(file
        ? [file.describe(harvest.count)]
        : isStreamed
          ? []
          : [resultSection(own(kept.join('\n')))]),
    ),
    notes: harvest.notes(stop),
  };
}

export async function readAll(
  call: TabCall,
  set: FoundRows,
  options: AllOptions,
): Promise<Outcome> {
  if (options.next && !(await nextControl(call, options.next)))
    call.tab.pendingNotes.push(
      text`Nothing matches --next=${word(options.next)}, so only this page was read.`,
    );
  const next = options.next && (await lastingTarget(call, options.next));
  return gather(call, new Harvest(set, { ...options, next }, call.browser.mask), options);
}

export async function readMore(
  call: TabCall,
  options: Pick<AllOptions, 'limit' | 'save'>,
): Promise<Outcome> {
  const harvest = unfinished.get(call.tab);
  if (harvest?.pageId !== pageIdOf(call.tab))
    throw new AgentError(
      text`No \`read --all\` has stopped short on this page. Run: playwright-cli read --all`,
    );
  return gather(call, harvest, options);
}
