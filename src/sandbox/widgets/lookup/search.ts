/** Looks for a record in a look-up's dialog: by its search boxes, and through its pages. */

import { isEqual, uniq } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { quoted, text } from '../../../shared/text/text';
import { holdIfNeeded, keyTouch } from '../../actions/approval';
import { fieldOf } from '../../actions/fields/field';
import { withoutCode } from '../../actions/fields/values/choose-option';
import { idOf } from '../../actions/targets/element';
import { labelOf, type PageNode } from '../../snapshot/tree';
import { deadlineMs } from '../../system/deadlines';
import { until } from '../../system/waiting';
import type { SetInner } from '../driver';
import { askPage, buttonAmong, type Dialog, isPressable } from './dialog';
import { isNamedBy, type Offer, offersAmong } from './offers';

const MAX_SCREENS = 20;
const MAX_BOXES = 4;
const EMPTY_TIMEOUT_MS = 1_500;
const SEARCH_BOX = /search|filter|keyword|find|搜索|查询|查找|筛选|检索|关键/i;
const NAME_BOX = /name|名/i;
const CREATES = /\b(new|add|create)\b|新建|新增|添加|创建(?!人|时间|日期)/i;
const SEARCH_BUTTON = /^(search|find|go|filter|query|搜索|查询|查找|筛选|检索|🔍)$/iu;
const PAGERS = {
  next: /^(((goto)?next(page)?)|下一?页|[›>])$/i,
  back: /^(((goto)?prev(ious)?(page)?)|上一?页|[‹<])$/i,
};

interface Screen {
  offers: Offer[];
  isNewPage: boolean;
}

function wordsAt({ role, name, placeholder }: PageNode): string {
  return [role, name, placeholder].join(' ');
}

/** The likeliest first. An input that might create a record is excluded. */
function searchBoxesAmong(nodes: PageNode[]): PageNode[] {
  const boxes = nodes.filter(
    (node) =>
      /^(searchbox|textbox|combobox)$/.test(node.role) &&
      !node.disabled &&
      !node.unseen &&
      !/^\d+\D{0,6}$/.test(node.value ?? '') &&
      !CREATES.test(wordsAt(node)),
  );
  const declared = boxes.filter((box) => SEARCH_BOX.test(wordsAt(box)));
  const canSave = nodes.some(
    (node) =>
      isPressable(node) && (CREATES.test(labelOf(node)) || /save|保存/i.test(labelOf(node))),
  );
  if (canSave && !buttonAmong(nodes, SEARCH_BUTTON)) return declared;
  const inputs = boxes.filter(({ role }) => role !== 'combobox');
  const forNames = inputs.filter((box) => NAME_BOX.test(wordsAt(box)));
  return uniq([...declared, ...forNames, ...inputs]).slice(0, MAX_BOXES);
}

function labelsOf(offers: Offer[]): string[] {
  return offers.map(({ label }) => label);
}

export class RecordSearch {
  /**
   * The records to list if nothing matches: the first non-empty search result, or else the whole
   * list.
   */
  offered: Offer[] = [];
  private nodes: PageNode[] = [];

  constructor(
    private readonly dialog: Dialog,
    private readonly wanted: string,
    private readonly setInner: SetInner,
  ) {}

  /**
   * The records that match the value. A single match is left visible. Empty if the dialog closed by
   * itself.
   */
  async find(): Promise<Offer[]> {
    await this.awaitContent();
    const boxCount = searchBoxesAmong(this.nodes).length;
    // Also try the value without its code, which the search may not recognise.
    const searches = uniq([this.wanted, withoutCode(this.wanted)]);
    for (let box = 0; box < boxCount; box++) {
      for (const words of searches) {
        await this.search(box, words);
        const matches = await this.matchesInList();
        if (matches.length) return matches;
      }
      await this.search(box, '');
    }
    return this.matchesInList();
  }

  private async look(): Promise<Offer[]> {
    this.nodes = (await this.dialog.isOpen()) ? await this.dialog.nodes() : [];
    return offersAmong(this.nodes);
  }

  private async awaitContent(): Promise<void> {
    const { call } = this.dialog;
    await this.dialog.settle();
    const startedAt = Date.now();
    const hasContent = async (): Promise<boolean> => {
      if ((await this.look()).length || searchBoxesAmong(this.nodes).length) return true;
      return !call.tab.network.open.length && Date.now() - startedAt > EMPTY_TIMEOUT_MS;
    };
    await until(hasContent, {
      timeoutMs: deadlineMs('ROWS'),
      intervalMs: 100,
      signal: call.signal,
    });
  }

  /** Finds the box by its index each time, since a search may reload the dialog's frame. */
  private async search(boxIndex: number, value: string): Promise<void> {
    const { dialog } = this;
    const { call } = dialog;
    const before = labelsOf(await this.look());
    const box = searchBoxesAmong(this.nodes)[boxIndex];
    const field = box && (await fieldOf(call, await dialog.named(box)));
    if (!field?.takesText) return;
    await this.setInner(field, { value, mode: 'text', isSubmitted: true }, call);
    dialog.addCode(`${field.code}.fill(${JSON.stringify(value)})`);

    const after = labelsOf(await this.look());
    const boxAt = this.nodes.indexOf(searchBoxesAmong(this.nodes)[boxIndex]);
    // Take the first search button after the box. A later one may only reload the list.
    const button = buttonAmong(this.nodes.slice(boxAt + 1).reverse(), SEARCH_BUTTON);
    if (button) return dialog.press(button);
    // If the list filters as you type, Enter would pick its first row.
    const fitsAlready = after.length > 0 && after.every((label) => value && label.includes(value));
    if (!isEqual(before, after) || fitsAlready) return;
    if (!(await call.tab.looks.inspector.call(field.frame, 'focus', idOf(field)))) return;
    await holdIfNeeded(call, keyTouch('Enter'));
    dialog.addCode(`${field.code}.press('Enter')`);
    await dialog.send(() => call.tab.page.keyboard.press('Enter'));
  }

  /** Undefined if the list is still the same with nothing pending, since only that proves its end. */
  private async offersUnlike(shown: Offer[]): Promise<Offer[] | undefined> {
    const givesUpAt = Date.now() + deadlineMs('ROWS');
    let isSettled = false;
    for (;;) {
      const offers = await this.look();
      const hasChanged = !isEqual(labelsOf(offers), labelsOf(shown));
      // A list may be emptied while its next page loads.
      if (hasChanged && offers.length) return offers;
      if (isSettled) return hasChanged ? offers : undefined;
      if (Date.now() > givesUpAt) throw this.tooLongError();
      isSettled = await this.dialog.settle();
    }
  }

  /** Scrolls, or else turns the page. Undefined at the end of the list. */
  private async move(direction: 'next' | 'back', shown: Offer[]): Promise<Screen | undefined> {
    const { dialog } = this;
    const { call } = dialog;
    const ifChanged = async (isNewPage: boolean): Promise<Screen | undefined> => {
      const offers = await this.offersUnlike(shown);
      return offers && { offers, isNewPage };
    };
    const outermost = shown.at(direction === 'next' ? -1 : 0);
    if (!outermost) return undefined;
    const row = dialog.elementOf(outermost.parts[0]);
    if (await askPage(call, row, 'scrollRow', direction === 'next' ? 'start' : 'end')) {
      await dialog.settle();
      const drawn = await ifChanged(false);
      if (drawn) return drawn;
    }
    const pager = buttonAmong(this.nodes, PAGERS[direction]);
    if (!pager) return undefined;
    const control = dialog.elementOf(pager);
    if (await call.tab.looks.inspector.call(control.frame, 'isSwitchedOff', idOf(control)))
      return undefined;
    await dialog.press(pager);
    return ifChanged(true);
  }

  /** Reads the list to its end, since a second match may be on a later page. */
  private async matchesInList(): Promise<Offer[]> {
    const isMatch = (offer: Offer): boolean => isNamedBy(offer, this.wanted);
    const seen: Offer[] = [];
    let shown = await this.look();
    let previous: string[] = [];
    for (let screens = 1; ; screens++) {
      seen.push(...shown.filter(({ label }) => !previous.includes(label)));
      if (seen.filter(isMatch).length > 1) break;
      if (screens > MAX_SCREENS) throw this.tooLongError();
      const next = await this.move('next', shown);
      if (!next) break;
      // Screens overlap after a scroll, but not after a page change.
      previous = next.isNewPage ? [] : labelsOf(shown);
      shown = next.offers;
    }
    if (!this.offered.length) this.offered = seen;
    const matches = seen.filter(isMatch);
    if (matches.length !== 1) return matches;

    shown = await this.look();
    for (let screens = 1; !shown.some(isMatch); screens++) {
      const earlier = screens <= 2 * MAX_SCREENS && (await this.move('back', shown));
      if (!earlier) throw this.tooLongError();
      shown = earlier.offers;
    }
    return shown.filter(isMatch);
  }

  private tooLongError(): AgentError {
    return new AgentError(
      text`Its dialog's list could not be looked through for ${quoted(this.wanted)}. Open it, narrow the list, and click the record.`,
    );
  }
}
