/** Opens a cell's editor as a person would, and commits or cancels it. */

import { holdIfNeeded, keyTouch } from '../../actions/approval';
import type { Editing } from '../../actions/fields/editing';
import { type Field, fieldOf } from '../../actions/fields/field';
import { clickOn } from '../../actions/pointer/click';
import { elementIn, idOf, type PageElement } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';
import { pageCaller } from '../driver';
import type { CellQueries, CellState } from './protocol';
import { pendingSaveOf } from './saving';

const askCell = pageCaller<CellQueries>('cell');

const PAGE_LEFT: CellState = {
  isRowOpen: false,
  isInGrid: false,
  isFocusOnCell: false,
  isCovered: false,
  isUnderFocus: false,
  isInNewEditor: false,
};

export class CellEditor {
  state = PAGE_LEFT;

  private constructor(
    private readonly editing: Editing,
    private readonly page: ElementRef,
  ) {}

  static async of(editing: Editing): Promise<CellEditor> {
    const { field } = editing;
    await editing.ask('reveal', idOf(field));
    const page = await askCell(editing, 'begin', field);
    if (!page) throw obstacleError(field, { kind: 'gone' });
    const editor = new CellEditor(editing, page);
    await editor.look();
    return editor;
  }

  /** Resolves to whether the editor is open. */
  private async look(): Promise<boolean> {
    const { editing, page } = this;
    const hasLeft = editing.call.tab.network.navigatingTo ?? editing.field.frame.isDetached();
    this.state = (hasLeft ? undefined : await askCell(editing, 'state', page)) ?? PAGE_LEFT;
    return this.state.editor !== undefined;
  }

  private elementFor(element: ElementRef): PageElement {
    const { frame, role, name } = this.editing.before;
    return elementIn(frame, { ...element, role, name });
  }

  private async click(
    element: ElementRef | undefined,
    clickCount: 1 | 2 = 1,
    position?: Point,
  ): Promise<void> {
    if (!element) return;
    await clickOn(this.editing.call, { ...this.elementFor(element), position }, { clickCount });
    await this.editing.settle();
  }

  private async clickCell(clickCount: 1 | 2): Promise<void> {
    const { cell, spot } = this.state;
    if (spot) await this.click(cell, clickCount, spot.position);
  }

  /**
   * Tries each way of opening. Stops early if `isDone` says so, as when a click has toggled the
   * cell.
   */
  async open(isDone: () => Promise<boolean>): Promise<void> {
    const { editing } = this;
    const steps = [
      () => this.clickCell(1),
      () => this.clickCell(2),
      () => this.click(this.state.editControl),
      () => (this.state.isInGrid ? editing.key('F2') : undefined),
      () => (this.state.isInGrid && this.state.isFocusOnCell ? editing.enter() : undefined),
    ];
    for (const step of steps) {
      const { editor, cell, isCovered } = this.state;
      if (editor || !cell || isCovered || editing.hasNavigated) return;
      await step();
      if (!(await this.look()) && this.state.cell && (await isDone())) return;
    }
  }

  /**
   * The open editor as a field. It keeps the focus until it is committed, since a blur may discard
   * its value.
   */
  async field(): Promise<Field | undefined> {
    const { call, before } = this.editing;
    if (!this.state.editor) return undefined;
    const field = await fieldOf(call, this.elementFor(this.state.editor));
    return { ...field, label: before.label, name: before.name, closesOnBlur: true };
  }

  private async enter(): Promise<void> {
    if (this.state.editor) await this.editing.ask('focus', idOf(this.state.editor));
    await this.editing.enter();
  }

  /**
   * Enter with its keyup, on which some editors commit. `editing.enter` suppresses the keyup, since
   * that may submit a form.
   */
  private async fullEnter(): Promise<void> {
    await holdIfNeeded(this.editing.call, keyTouch('Enter'));
    await this.editing.key('Enter');
  }

  private async blur(): Promise<void> {
    await this.editing.ask('blur');
    await this.editing.settle();
  }

  private async pressOutside(): Promise<void> {
    if (this.state.cell) await this.editing.ask('pressBeside', idOf(this.state.cell));
    await this.editing.settle();
  }

  /**
   * False if the editor stays open. Enter adds a line in a text area, and may add a row in a row of
   * fields, so there it is not tried first.
   */
  async commit({ type, kind, formId }: Field, isLasting: boolean): Promise<boolean> {
    await this.look();
    const enter = (): Promise<void> => this.enter();
    const blur = (): Promise<void> => this.blur();
    const confirm = (): Promise<void> => this.click(this.state.confirm);
    const pressOutside = (): Promise<void> => this.pressOutside();
    const fullEnter = formId === undefined ? [(): Promise<void> => this.fullEnter()] : [];
    let steps = [enter, confirm, ...fullEnter, blur, pressOutside];
    if (type === 'textarea' || kind === 'editor') steps = [confirm, blur, enter, pressOutside];
    if (isLasting) steps = this.state.isInGrid ? [blur, enter] : [blur];
    for (const step of steps) {
      if (!this.state.editor) break;
      await step();
      // An editor may stay open until its save gets a response. Another step would send the save
      // again.
      if ((await this.look()) && (await pendingSaveOf(this.editing))) break;
    }
    if (this.state.editor) return false;
    // Many grids open the next cell's editor after a commit.
    if (this.state.isInNewEditor) await this.editing.key('Escape');
    return true;
  }

  /**
   * A custom drop-down may commit its choice only when it loses the focus. False if it stays open.
   */
  async commitChoice(): Promise<boolean> {
    await this.look();
    for (const step of [() => this.pressOutside(), () => this.blur()]) {
      if (!this.state.isUnderFocus) break;
      await step();
      await this.look();
    }
    return !this.state.isUnderFocus;
  }

  /** False if the editor stays open. The first Escape may close only its drop-down list. */
  async cancel(): Promise<boolean> {
    for (let presses = 0; presses < 2 && (await this.look()); presses++) {
      await this.editing.ask('focus', idOf(this.state.editor as ElementRef));
      await this.editing.key('Escape');
    }
    return !(await this.look());
  }
}
