/** One table or list on the page: reads what it has drawn, scrolls it, and finds it again after a redraw. */

import { isEqual } from 'es-toolkit';
import { AgentError, messageOf } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { DrawnRows, Position, Surroundings } from '../../in-page/protocol/rows';
import type { TabCall } from '../call';
import { idOf } from '../targets/element';
import { withAllColumns } from './all-columns';
import type { Loading } from './loading';
import { type FoundRows, rowSetsOf } from './row-sets';

const UNTIL_DRAWN = {
  timeoutMs: 5_000,
  loadTimeoutMs: 10_000,
  expectsEffect: false,
  skipsEndlessWork: true,
};
const MAX_STEPS_ACROSS = 300;
/** Beyond the bottom of any list. */
export const FAR_PX = 1e8;

/** Keeps only letters, since a title may include a row count and a heading a sort arrow. */
function steadyWordsOf(words: string): string {
  return words.replace(/[^\p{L}|]/gu, '');
}

function hasSameColumns(one: FoundRows, other: FoundRows): boolean {
  if (one.likeness !== other.likeness) return false;
  const comparesHeadings = one.hasHeadings && !one.lacksColumns;
  return !comparesHeadings || steadyWordsOf(one.preview) === steadyWordsOf(other.preview);
}

/** The sets with the same columns and the same title as `set`. */
function lookalikesOf(set: FoundRows, sets: FoundRows[]): FoundRows[] {
  return sets.filter(
    (other) =>
      hasSameColumns(set, other) && steadyWordsOf(other.title) === steadyWordsOf(set.title),
  );
}

/** Undefined if the page navigated during the call. */
async function unlessReplaced<T>(asking: Promise<T>): Promise<T | undefined> {
  try {
    return await asking;
  } catch (error) {
    if (!/context was destroyed|frame was detached/i.test(messageOf(error))) throw error;
    return undefined;
  }
}

export class ListView {
  hasUnseenText = false;
  hasFoldedRows = false;
  /** Overrides how long to wait for the page to settle after a scroll. */
  protected scrollWaitMs?: number;
  /** This list's index among the lists with the same columns and title, and their count. */
  private rank?: { at: number; of: number };

  constructor(
    public set: FoundRows,
    private readonly loading: Loading,
  ) {}

  private isSameElement({ id, document }: FoundRows): boolean {
    return id === this.set.id && document === this.set.document;
  }

  /** Records `rank` before a press that may replace the whole page. */
  async noteRank(call: TabCall): Promise<void> {
    if (this.rank) return;
    const lookalikes = lookalikesOf(this.set, await rowSetsOf(call, undefined, this.set.likeness));
    this.rank = {
      at: lookalikes.findIndex((each) => this.isSameElement(each)),
      of: lookalikes.length,
    };
  }

  /** False while the page has no such list. */
  async findAgain(call: TabCall): Promise<boolean> {
    const sets = (await unlessReplaced(rowSetsOf(call, undefined, this.set.likeness))) ?? [];
    const lookalikes = lookalikesOf(this.set, sets);
    const { at, of } = this.rank ?? { at: 0, of: 1 };
    const found =
      sets.find((each) => this.isSameElement(each) && hasSameColumns(this.set, each)) ??
      (lookalikes.length === of ? lookalikes[at] : undefined);
    this.set = found ?? this.set;
    return found !== undefined;
  }

  private ask(call: TabCall, from?: number): Promise<DrawnRows | undefined> {
    const request = { ...idOf(this.set), from, withPlaces: this.set.lacksColumns };
    return unlessReplaced(call.tab.looks.inspector.call(this.set.frame, 'drawnRows', request));
  }

  /** Undefined while the page has no such list. */
  async drawn(call: TabCall, from?: number): Promise<DrawnRows | undefined> {
    let drawn = await this.ask(call, from);
    if (!drawn && (await this.findAgain(call))) drawn = await this.ask(call, from);
    this.hasUnseenText ||= drawn?.hasUnseenText ?? false;
    this.hasFoldedRows ||= drawn?.hasFoldedRows ?? false;
    return drawn;
  }

  /** Like `drawn`, but scrolls sideways and back to get every column. */
  async drawnAcross(call: TabCall, from?: number): Promise<DrawnRows | undefined> {
    const first = await this.drawn(call, from);
    if (!first || !this.set.lacksColumns) return first;
    const views = [first];
    for (;;) {
      if (views.length > MAX_STEPS_ACROSS)
        throw new AgentError(
          text`The list is more than ${MAX_STEPS_ACROSS / 2} screens wide. Hide some of its columns, or use the page's own export.`,
        );
      const { position, view } = views[views.length - 1];
      const start = position.start + view.width / 2 + 1;
      const now = await this.scrollTo(call, { ...position, start });
      if (!now || now.start <= position.start) break;
      const drawn = await this.drawn(call, from);
      if (!drawn) return undefined;
      views.push(drawn);
      if (now.start < start - 1) break;
    }
    await this.scrollTo(call, first.position);
    return { ...first, rows: withAllColumns(views) };
  }

  /** Runs work that scrolls the list, and waits for it to render. */
  settleAfter<Result>(call: TabCall, work: () => Promise<Result>): Promise<Result> {
    const timeoutMs = this.scrollWaitMs ?? UNTIL_DRAWN.timeoutMs;
    return this.loading.act(call, { ...UNTIL_DRAWN, timeoutMs }, work);
  }

  /** Resolves to the position reached. */
  scrollTo(call: TabCall, to: Position): Promise<Position | undefined> {
    const request = { ...idOf(this.set), to };
    return this.settleAfter(call, () =>
      unlessReplaced(call.tab.looks.inspector.call(this.set.frame, 'scrollRows', request)),
    );
  }

  /**
   * A hovered row may show extra content, which would change rows as they scroll past the pointer.
   */
  async movePointerAway({ tab }: TabCall): Promise<void> {
    if (!tab.network.navigatingTo) await tab.page.mouse.move(-1, -1);
  }

  async position(call: TabCall): Promise<Position | undefined> {
    return (await this.ask(call, FAR_PX))?.position;
  }

  async scrollBackTo(call: TabCall, position: Position): Promise<void> {
    if (!isEqual(await this.position(call), position)) await this.scrollTo(call, position);
  }

  async surroundings(call: TabCall): Promise<Surroundings> {
    const { inspector } = call.tab.looks;
    const found = await unlessReplaced(
      inspector.call(this.set.frame, 'surroundings', idOf(this.set)),
    );
    return found ?? { nearby: [], anywhere: [], isBusy: true };
  }
}
