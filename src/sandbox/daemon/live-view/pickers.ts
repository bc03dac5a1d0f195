/** Stands in for the browser's native pickers: select, date, colour and datalist. */
import type { Frame } from 'playwright-core';
import type { Input, Prompt } from '../../../shared/protocol/live-view';
import { idOf } from '../../actions/targets/element';
import type { Tab } from '../../browser/tabs/tab';
import type { Picker } from '../../in-page/protocol/acting';
import type { ElementId } from '../../in-page/protocol/reading';

export type PromptAnswer = Extract<Input, { type: 'answer' }>;

export interface OpenPrompt {
  shown: Omit<Prompt, 'id'>;
  /** Identifies the prompt: the same object for as long as the prompt is open. */
  source: object;
  /** Resolves to false if the page did not accept the answer. */
  answer(answer: PromptAnswer): Promise<unknown>;
}

type ElementInFrame = ElementId & { frame: Frame };

interface FrameLocation {
  tab: Tab;
  url: string;
  frame: Frame;
}

export class Pickers {
  private open?: FrameLocation & { picker: Picker; search?: string };
  /** Where the person last clicked or typed. The page may open a picker there in response. */
  private watched?: FrameLocation;
  private isRefreshing = false;

  /** Opens our picker for the element, if pressing it would open a native one. */
  async openFor(tab: Tab, element: ElementInFrame, search?: string): Promise<boolean> {
    const { inspector } = tab.looks;
    const picker = await inspector.call(element.frame, 'pickerOf', { ...idOf(element), search });
    if (!picker) return false;
    await inspector.call(element.frame, 'focus', idOf(picker));
    this.open = { tab, url: tab.url, frame: element.frame, picker, search };
    this.watched = undefined;
    return true;
  }

  watch(tab: Tab, frame: Frame): void {
    this.watched = { tab, url: tab.url, frame };
  }

  /** Detects a picker that a script has opened, or the focused field's datalist suggestions. */
  async refresh(tab: Tab): Promise<void> {
    const { watched } = this;
    const isWatched = watched?.tab === tab && watched.url === tab.url;
    if (!isWatched || this.isRefreshing || tab.hasModal || this.isBlocking(tab)) return;
    this.isRefreshing = true;
    try {
      const picker = await tab.looks.inspector.call(watched.frame, 'openPicker');
      if (this.watched !== watched) return;
      // Close the native picker, which is invisible in screenshots and would capture the keys.
      if (picker && picker.type !== 'datalist') await tab.page.keyboard.press('Escape');
      if (JSON.stringify(picker) !== JSON.stringify(this.open?.picker))
        this.open = picker && { ...watched, picker };
    } finally {
      this.isRefreshing = false;
    }
  }

  /** Whether an open picker consumes the next click. Datalist suggestions do not. */
  isBlocking(tab: Tab): boolean {
    return this.isOpenOn(tab) && this.open?.picker.type !== 'datalist';
  }

  close(): void {
    this.open = undefined;
    this.watched = undefined;
  }

  promptOn(tab: Tab): OpenPrompt | undefined {
    const { open } = this;
    if (!open || !this.isOpenOn(tab)) return undefined;
    const { frame, picker, search } = open;
    const { type, label, min, max, options, moreOptions } = picker;
    // An option is identified by its index in the list that the person was shown.
    const value = options
      ? String(options.findIndex(({ isSelected }) => isSelected))
      : picker.value;

    const answer = async ({
      accept,
      text = '',
      search: wanted,
    }: PromptAnswer): Promise<boolean> => {
      this.close();
      if (wanted !== undefined) return this.openFor(tab, { ...picker, frame }, wanted);
      if (!accept || text === value) return true;
      const { inspector } = tab.looks;
      const option = options?.[Number.parseInt(text)];
      if (options && (!option || option.isDisabled)) return true;
      if (option && type === 'select') {
        const result = await inspector.call(frame, 'widgetAction', {
          ...idOf(picker),
          kind: 'select',
          method: 'select',
          argument: [option],
        });
        return (result as { isDone?: boolean } | undefined)?.isDone === true;
      }
      await inspector.call(frame, 'setValue', { ...idOf(picker), value: option?.value ?? text });
      return true;
    };
    const shown = { type, message: label, value, min, max, options, moreOptions, search };
    return { source: open, shown, answer };
  }

  private isOpenOn(tab: Tab): boolean {
    return this.open?.tab === tab && this.open.url === tab.url;
  }
}
