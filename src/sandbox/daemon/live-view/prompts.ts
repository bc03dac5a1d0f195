/** What a browser would draw above its page. A picture has none of it, so the view draws each as a form. */
import { randomUUID } from 'node:crypto';
import { groupBy, sumBy } from 'es-toolkit';
import type { Dialog, FileChooser, Frame } from 'playwright-core';
import { type Input, MAX_UPLOAD_BYTES, type Prompt } from '../../../shared/protocol/live-view';
import type { Settings } from '../../../shared/protocol/settings';
import { clip } from '../../../shared/text/print';
import { idOf } from '../../actions/targets/element';
import type { Browser } from '../../browser/browser';
import { Tab } from '../../browser/tabs/tab';
import type { Picker } from '../../in-page/protocol/acting';
import type { ElementId } from '../../in-page/protocol/reading';
import { modalOf } from '../../stock/runtime/page-state';

const MAX_MESSAGE_CHARS = 8_000;
const MAX_LABEL_CHARS = 80;
const LOAD_TIMEOUT = { timeout: 30_000, waitUntil: 'commit' } as const;

type PromptAnswer = Extract<Input, { type: 'answer' }>;
type FilePiece = Extract<Input, { type: 'file' }>;

interface OpenPrompt {
  shown: Omit<Prompt, 'id'>;
  /** The same object for as long as it is open. */
  source: object;
  answer(answer: PromptAnswer): Promise<unknown>;
}

export class Prompts {
  private readonly ids = new WeakMap<object, string>();
  private picking?: { tab: Tab; frame: Frame; picker: Picker; page: string };
  private pieces: FilePiece[] = [];

  constructor(
    private readonly browser: Browser,
    private readonly settings: Settings,
  ) {}

  shownOn(tab: Tab): Prompt | undefined {
    const open = this.openOn(tab);
    if (!open) return undefined;
    const { mask } = this.browser;
    const { shown, source } = open;
    const id = this.ids.get(source) ?? randomUUID();
    this.ids.set(source, id);
    return {
      ...shown,
      id,
      message: clip(mask(shown.message), MAX_MESSAGE_CHARS),
      value: shown.value && mask(shown.value),
      options: shown.options?.map(({ label, isDisabled }) => ({
        label: clip(mask(label), MAX_LABEL_CHARS),
        isDisabled,
      })),
    };
  }

  /** An answer to a prompt that has closed, as from a double click, does nothing. */
  async answer(tab: Tab, answer: PromptAnswer): Promise<void> {
    const open = this.openOn(tab);
    if (open && this.ids.get(open.source) === answer.prompt) await open.answer(answer);
  }

  /** False when the files would be too large. */
  addPiece(piece: FilePiece): boolean {
    this.pieces = [...this.pieces.filter(({ prompt }) => prompt === piece.prompt), piece];
    const fits =
      sumBy(this.pieces, ({ content }) => Buffer.byteLength(content, 'base64')) <=
      this.maxUploadBytes;
    if (!fits) this.pieces = [];
    return fits;
  }

  /** True when the element has a picker, which is then open. */
  async openPicker(
    tab: Tab,
    element: (ElementId & { frame: Frame }) | undefined,
  ): Promise<boolean> {
    const { inspector } = tab.looks;
    const picker = element && (await inspector.call(element.frame, 'pickerOf', idOf(element)));
    if (!picker) return false;
    await inspector.call(element.frame, 'focus', idOf(picker));
    this.picking = { tab, frame: element.frame, picker, page: tab.url };
    return true;
  }

  /** True when one was open. */
  closePicker(): boolean {
    const wasOpen = this.picking !== undefined;
    this.picking = undefined;
    return wasOpen;
  }

  private get maxUploadBytes(): number {
    return this.settings.policy.denied.includes('upload') ? 0 : MAX_UPLOAD_BYTES;
  }

  private openOn(tab: Tab): OpenPrompt | undefined {
    const modal = modalOf(this.browser.stock, tab.page);
    if (modal?.dialog) return this.dialogPrompt(modal.dialog, modal.clear);
    if (modal?.fileChooser) return this.filePrompt(modal.fileChooser, modal.clear);
    const isPicking =
      this.picking?.tab === tab && this.picking.page === tab.url && this.browser.person.isInControl;
    return isPicking ? this.pickerPrompt() : this.loginPrompt(tab);
  }

  private dialogPrompt(dialog: Dialog, clear: () => void): OpenPrompt {
    return {
      source: dialog,
      shown: { type: dialog.type(), message: dialog.message(), value: dialog.defaultValue() },
      answer({ accept, text }) {
        clear();
        return accept ? dialog.accept(text) : dialog.dismiss();
      },
    };
  }

  private filePrompt(chooser: FileChooser, clear: () => void): OpenPrompt {
    const answer = async ({ accept, prompt }: PromptAnswer): Promise<void> => {
      const byName = groupBy(
        this.pieces.filter((piece) => piece.prompt === prompt),
        ({ name }) => `/${name}`,
      );
      const files = Object.values(byName).map((pieces) => ({
        name: pieces[0].name,
        mimeType: pieces[0].mimeType || 'application/octet-stream',
        buffer: Buffer.concat(pieces.map(({ content }) => Buffer.from(content, 'base64'))),
      }));
      this.pieces = [];
      clear();
      if (accept && files.length) await chooser.setFiles(files);
    };
    return {
      source: chooser,
      shown: {
        type: 'file',
        message: '',
        maxBytes: this.maxUploadBytes,
        isMultiple: chooser.isMultiple(),
      },
      answer,
    };
  }

  private pickerPrompt(): OpenPrompt | undefined {
    if (!this.picking) return undefined;
    const { tab, frame, picker } = this.picking;
    const { type, label, min, max, options } = picker;
    // An option goes by its place in the list that the person was shown.
    const value = options
      ? String(options.findIndex(({ isSelected }) => isSelected))
      : picker.value;
    const answer = async ({ accept, text = '' }: PromptAnswer): Promise<void> => {
      this.closePicker();
      const { inspector } = tab.looks;
      const option = options?.[Number(text)];
      if (!accept || text === value || option?.isDisabled) return;
      if (option)
        await inspector.call(frame, 'widgetAction', {
          ...idOf(picker),
          kind: 'select',
          method: 'select',
          argument: [option],
        });
      else if (!options) await inspector.call(frame, 'setValue', { ...idOf(picker), value: text });
    };
    return { source: picker, shown: { type, message: label, value, min, max, options }, answer };
  }

  private loginPrompt(tab: Tab): OpenPrompt | undefined {
    const { httpLogin } = tab.gates;
    if (!httpLogin) return undefined;
    const { browser } = this;
    const answer = async ({ accept, text = '', password = '' }: PromptAnswer): Promise<void> => {
      tab.gates.httpLogin = undefined;
      if (!accept) return;
      browser.typed.notePasswordOfPerson(password);
      // The browser keeps a login that has worked, and this page's address is then gone.
      const url = Object.assign(new URL(httpLogin.url), {
        username: encodeURIComponent(text),
        password: encodeURIComponent(password),
      });
      await browser.tabs.withHiddenPage((page) =>
        page.goto(url.href, LOAD_TIMEOUT).catch(() => undefined),
      );
      await tab.page.goto(httpLogin.url, LOAD_TIMEOUT);
    };
    return {
      source: httpLogin,
      shown: { type: 'login', message: `${new URL(httpLogin.url).origin} ${httpLogin.realm}` },
      answer,
    };
  }
}
