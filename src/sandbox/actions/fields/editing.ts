/** The state of one attempt to set a field, and the steps that all kinds of widget share. */

import { isEqual } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { InspectorMethod, InspectorResult } from '../../browser/tabs/frame-inspector';
import type { ElementRef, Popup } from '../../in-page/protocol/fields';
import type { Inspector } from '../../in-page/protocol/inspector';
import type { PageChange, PageDialog } from '../../in-page/protocol/page-change';
import type { ElementId, Point } from '../../in-page/protocol/reading';
import { keyOf } from '../../snapshot/tree';
import { holdIfNeeded, keyTouch } from '../approval';
import type { TabCall } from '../call';
import { clickOn } from '../pointer/click';
import { elementIn, idOf } from '../targets/element';
import { whenUsable } from '../targets/obstacles';
import { currentField, type Entry, type Field } from './field';

/**
 * Wait for a widget's timers, which could reopen its list or take the focus from the next field.
 */
const UNTIL_SETTLED = {
  timeoutMs: 5_000,
  loadTimeoutMs: 5_000,
  expectsEffect: false,
  finishesAnimations: true,
};
/** A shorter wait, for a page that has already failed to settle. */
const BRIEFLY = { ...UNTIL_SETTLED, timeoutMs: 400 };
const NO_POPUP: Popup = {
  isShown: false,
  isMultiple: false,
  hasFocus: false,
  options: [],
  layerIds: [],
};

/** For each tab, the field that survived a blur, and has the focus only because we refocused it. */
const refocused = new WeakMap<TabCall['tab'], string>();

export class Editing {
  readonly before: Field;
  /** The steps taken so far, as Playwright code. */
  readonly code: string[] = [];
  /** The kind of widget. It can change once the field's popup shows what the field really is. */
  kind: string;
  hasWritten = false;
  /** An option or a checkbox has been clicked. */
  hasPicked = false;
  hasShownPopup: boolean;
  hasShownOptions = false;
  hasShownDialog = false;
  /** No input has been sent since the page last settled. */
  isSettled = false;
  /**
   * The field may disappear on blur, so it keeps the focus. Decided before the attempt focuses it.
   */
  closesOnBlur: boolean;
  hasPressedEnter = false;
  /** The result of the latest call to `dialog`. */
  isBehindDialog = false;
  readonly urlBefore: string;
  /** The layers known to be the field's own list or calendar, rather than a hint or a message. */
  private readonly ownLayerIds = new Set<number>();
  private settling = UNTIL_SETTLED;
  private isOver = false;
  /** The field was blurred after it was last read, so the page may have re-rendered it. */
  private mayBeStale = false;

  constructor(
    readonly call: TabCall,
    /** The field as it was last read. */
    public field: Field,
    readonly entry: Entry,
  ) {
    this.before = field;
    this.kind = field.kind;
    this.hasShownPopup = field.cameWithPopup === true;
    this.closesOnBlur = field.closesOnBlur && refocused.get(call.tab) !== keyOf(field);
    this.urlBefore = field.frame.url();
    call.lease.atEnd(() => (this.isOver = true));
  }

  /**
   * Calls the inspector. A native dialog can block a step until a later command answers it, and the
   * attempt must not continue after that.
   */
  ask<Name extends InspectorMethod>(
    method: Name,
    argument?: Parameters<Inspector[Name]>[0],
  ): Promise<InspectorResult<Name>> {
    if (this.isOver) throw new Error('The command has ended.');
    return this.call.tab.looks.inspector.call(this.field.frame, method, argument);
  }

  async settle(): Promise<void> {
    const started = Date.now();
    const { state } = await this.call.lease.settle(this.settling);
    if (Date.now() - started >= this.settling.timeoutMs) this.settling = BRIEFLY;
    this.isSettled = state === 'settled';
    if (this.isOver || this.call.tab.hasModal)
      throw new AgentError(text`The page has opened a dialog.`);
  }

  /** Reads the field again. Returns false if it is gone. */
  async reread(): Promise<boolean> {
    const now = await currentField(this.call, this.field);
    if (now) this.field = now;
    this.mayBeStale = false;
    return now !== undefined;
  }

  get hasNavigated(): boolean {
    return this.field.frame.url() !== this.urlBefore;
  }

  get hasReloaded(): boolean {
    return this.field.document !== this.before.document;
  }

  get isAsBefore(): boolean {
    return isEqual(this.field.values.filter(Boolean), this.before.values.filter(Boolean));
  }

  private get isPageGone(): boolean {
    return this.call.tab.network.navigatingTo !== undefined || this.field.frame.isDetached();
  }

  /** What has changed on the page during this attempt. Undefined if that is unknown. */
  async pageChange(): Promise<PageChange | undefined> {
    return this.isPageGone ? undefined : this.ask('pageChange', this.before.root.id);
  }

  /** A modal that has opened over the field, other than its own popup. */
  async dialog(): Promise<PageDialog | undefined> {
    const { root, listensTo, hasTextValue } = this.field;
    const hasNoListener =
      hasTextValue && !listensTo.input && !listensTo.leaving && !this.hasShownPopup;
    if (this.isPageGone || hasNoListener) return undefined;
    const dialog = await this.ask('dialogOver', { ...idOf(root), ownIds: [...this.ownLayerIds] });
    this.isBehindDialog = dialog !== undefined;
    this.hasShownDialog ||= this.isBehindDialog;
    return dialog;
  }

  /** Waits until a control accepts text, then focuses it and selects its text. */
  async startWriting(
    control: ElementId = this.field,
  ): Promise<{ isEmpty: boolean; rest?: [string, string] }> {
    const start = (element: ElementId): ReturnType<Editing['startWriting']> =>
      whenUsable(this.call, this.field, () => this.ask('startWriting', idOf(element)));
    const started = await start(control);
    if (!('hasHidden' in started)) return started;
    // The input that takes its place may get the focus only a moment later.
    await this.settle();
    await this.reread();
    return start(this.field);
  }

  /** Clicks a part of the widget. The caller must already have any approval that this needs. */
  async press(element: ElementRef, position?: Point): Promise<void> {
    const { role, name, frame } = this.field;
    await clickOn(
      this.call,
      { ...elementIn(frame, { ...element, role, name }), position },
      { isApproved: true },
    );
    await this.settle();
  }

  async key(key: string): Promise<void> {
    await this.call.tab.page.keyboard.press(key);
    await this.settle();
  }

  /**
   * Presses Enter without submitting the form. A script may still send it, so this may need
   * approval.
   */
  async enter(): Promise<void> {
    await holdIfNeeded(this.call, keyTouch('Enter'));
    this.hasPressedEnter = true;
    await this.ask('guardForms', true);
    try {
      await this.call.tab.page.keyboard.press('Enter');
    } finally {
      await this.call.tab.looks.inspector.call(this.field.frame, 'guardForms', false);
    }
    await this.settle();
  }

  async popup(): Promise<Popup> {
    if (this.isPageGone) return NO_POPUP;
    const inFlow = this.entry.mode === 'option' || this.field.hasList === true;
    const popup = (await this.ask('popup', { ...idOf(this.field.root), inFlow })) ?? NO_POPUP;
    this.hasShownPopup ||= popup.isShown;
    this.hasShownOptions ||= popup.options.length > 0;
    // Adopt only the first layers. One that appears later may be a dialog of the page.
    const isList = popup.options.length > 0 || (popup.saysNoResults && this.field.isCombobox);
    if (isList && !this.ownLayerIds.size) this.adopt(popup);
    return popup;
  }

  /** Marks the popup as the field's own, so that `leave` closes it. */
  adopt({ layerIds }: Popup): void {
    for (const id of layerIds) this.ownLayerIds.add(id);
  }

  /** Checks the layers too, since a calendar or an empty search result has no options. */
  private async isOpen(): Promise<boolean> {
    if (!this.hasShownPopup) return false;
    const { options, layerIds } = await this.popup();
    return options.length > 0 || layerIds.some((id) => this.ownLayerIds.has(id));
  }

  /** Clicks the field until its popup shows. If it was already open, the first click closes it. */
  async open(afterPress?: (popup: Popup) => Promise<void>): Promise<Popup> {
    if (this.mayBeStale) await this.reread();
    const shown = this.hasShownPopup ? await this.popup() : undefined;
    // `noteShown` would forget a popup that is open but has no options, and it would stay open.
    const isOwn = shown?.layerIds.some((id) => this.ownLayerIds.has(id)) && !this.field.takesText;
    if (shown && (shown.options.length || isOwn)) return shown;
    await this.ask('noteShown');
    let popup = await this.popup();
    if (popup.options.length) return popup;
    const presses = this.field.takesText && !this.field.isActive ? 1 : 2;
    for (let press = 0; press < presses && !popup.isShown; press++) {
      const { root, frame, role, name } = this.field;
      const position = await this.ask('openingSpot', idOf(root));
      await this.ask('noteShown');
      await clickOn(this.call, { ...elementIn(frame, { ...root, role, name }), position });
      await this.settle();
      popup = await this.popup();
      await afterPress?.(popup);
    }
    this.adopt(popup);
    return popup;
  }

  /**
   * Blurs the field and closes its popup. Escape is the last resort, since it may also close a
   * dialog.
   */
  async leave(): Promise<void> {
    const isFocusInPopup = this.hasShownPopup && (await this.popup()).hasFocus;
    // A message that the page has opened must stay until it has been read.
    if (isFocusInPopup && !(await this.dialog())?.isMessage) await this.key('Escape');
    if (this.closesOnBlur || !(this.field.listensTo.leaving || this.hasShownPopup)) return;
    await this.ask('blur');
    this.mayBeStale = true;
    await this.settle();
    // A dialog that opened on blur may look like a list, but must stay open.
    if (!this.hasShownPopup || (await this.dialog()) || !(await this.isOpen())) return;
    await this.ask('pressBeside', idOf(this.field.root));
    await this.settle();
    const { root, takesText, type } = this.field;
    if (!takesText && type !== 'listbox' && (await this.isOpen()))
      await this.press(root, await this.ask('openingSpot', idOf(root)));
    if (!(await this.isOpen())) return;
    // Escape would clear a search box, or close the dialog around an inline list.
    const floats = type !== 'search' && (await this.popup()).layerIds.length > 0;
    if ((floats || this.field.isCombobox) && (await this.ask('focus', idOf(this.field))))
      await this.key('Escape');
  }

  /** Refocuses the field, so that the next key press goes to it. */
  async returnFocus(): Promise<void> {
    if (!this.closesOnBlur) refocused.set(this.call.tab, keyOf(this.field));
    if (this.field.isActive && !this.hasShownPopup) return;
    const control =
      this.field.parts.find(({ isChecked }) => isChecked) ?? this.field.parts.at(-1) ?? this.field;
    await this.ask('focus', {
      ...idOf(control),
      isSilent: this.hasShownPopup || this.field.isCombobox || this.kind === 'date',
    });
    this.isSettled = false;
  }
}
