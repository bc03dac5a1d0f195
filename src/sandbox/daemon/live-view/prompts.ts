/**
 * Dialogs, file choosers, pickers and HTTP logins. Screenshots omit them, so the view shows forms.
 */
import { randomUUID } from 'node:crypto';
import { groupBy, sumBy } from 'es-toolkit';
import type { Dialog, FileChooser } from 'playwright-core';
import { type Input, MAX_UPLOAD_BYTES, type Prompt } from '../../../shared/protocol/live-view';
import type { Settings } from '../../../shared/protocol/settings';
import { clip } from '../../../shared/text/print';
import type { Browser } from '../../browser/browser';
import { Tab } from '../../browser/tabs/tab';
import { modalOf } from '../../stock/runtime/page-state';
import type { OpenPrompt, Pickers, PromptAnswer } from './pickers';

const MAX_MESSAGE_CHARS = 8_000;
const MAX_LABEL_CHARS = 80;
const LOAD_TIMEOUT = { timeout: 30_000, waitUntil: 'commit' } as const;

type FilePiece = Extract<Input, { type: 'file' }>;

export class Prompts {
  private readonly ids = new WeakMap<object, string>();
  private pieces: FilePiece[] = [];

  constructor(
    private readonly browser: Browser,
    private readonly pickers: Pickers,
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
      options: shown.options?.map(({ label, isDisabled, group }) => ({
        label: clip(mask(label), MAX_LABEL_CHARS),
        isDisabled,
        group: group && clip(mask(group), MAX_LABEL_CHARS),
      })),
    };
  }

  /** False if the page rejected the answer. An answer to an already closed prompt is ignored. */
  async answer(tab: Tab, answer: PromptAnswer): Promise<boolean> {
    const open = this.openOn(tab);
    if (!open || this.ids.get(open.source) !== answer.prompt) return true;
    return (await open.answer(answer).catch(() => false)) !== false;
  }

  /** Adds a chunk of an upload. False if the total would be too large. */
  addPiece(piece: FilePiece): boolean {
    if (piece.isFirst) this.pieces = [];
    this.pieces = [...this.pieces.filter(({ prompt }) => prompt === piece.prompt), piece];
    const fits =
      sumBy(this.pieces, ({ content }) => Buffer.byteLength(content, 'base64')) <=
      this.maxUploadBytes;
    if (!fits) this.pieces = [];
    return fits;
  }

  private get maxUploadBytes(): number {
    return this.settings.policy.denied.includes('upload') ? 0 : MAX_UPLOAD_BYTES;
  }

  private openOn(tab: Tab): OpenPrompt | undefined {
    const modal = modalOf(this.browser.stock, tab.page);
    if (modal?.dialog) return this.dialogPrompt(modal.dialog, modal.clear);
    if (modal?.fileChooser) return this.filePrompt(modal.fileChooser, modal.clear);
    const picker = this.browser.person.isInControl ? this.pickers.promptOn(tab) : undefined;
    return picker ?? this.loginPrompt(tab);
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

  private loginPrompt(tab: Tab): OpenPrompt | undefined {
    const { httpLogin } = tab.gates;
    if (!httpLogin) return undefined;
    const { browser } = this;
    const answer = async ({ accept, text = '', password = '' }: PromptAnswer): Promise<void> => {
      tab.gates.httpLogin = undefined;
      if (!accept) return;
      browser.typed.notePasswordOfPerson(password);
      // Log in on a hidden page: the browser caches the login, and no tab keeps the password in its
      // URL.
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
