/** Tracks what a person types, so that a password is masked before the page can log or show it. */
import type { Input } from '../../../shared/protocol/live-view';
import { focusedField, idOf } from '../../actions/targets/element';
import type { Tab } from '../../browser/tabs/tab';
import type { TypedValues } from '../../browser/typed-values';
import type { Focused } from '../../in-page/protocol/acting';

export type Typing = Extract<Input, { type: 'key' | 'text' | 'paste' }>;

const LEAVES_FIELD = /(Tab|Enter)$/;
const MAX_EARLIER_ENTRIES = 20;

/** Text that was typed into one field, with no click, Tab or Enter between its keys. */
interface Entry {
  /** The text that is currently masked for this entry. */
  text: string;
  /**
   * The password field's key. Undefined until the page reports it; the text is masked meanwhile.
   */
  field?: string;
}

function keyOf({ document, id }: Focused): string {
  return `${document} ${id}`;
}

export class PasswordTracker {
  private entry: Entry = { text: '' };
  private earlier: Entry[] = [];
  /** Counts inputs, to detect a focus check that predates the latest input. */
  private inputCount = 0;
  /** The latest focus check found that no password field has the focus. */
  private isOutsidePasswordField = false;

  constructor(private readonly typed: TypedValues) {}

  /** Asks the page which element has the focus, and updates the masked text to match. */
  async checkFocus(tab: Tab): ReturnType<typeof focusedField> {
    const { inputCount } = this;
    this.isOutsidePasswordField = false;
    const focused = await focusedField(tab);
    if (inputCount === this.inputCount) this.updateFromFocus(focused);
    if (focused?.isPassword && keyOf(focused) === this.entry.field)
      await tab.looks.inspector.call(focused.frame, 'hideValue', idOf(focused));
    return focused;
  }

  /** Must be called just before the input is sent to the page. */
  beforeInput(input: Typing): void {
    if (input.type === 'key' && LEAVES_FIELD.test(input.key)) return this.endEntry();
    this.inputCount += 1;
    if (this.isOutsidePasswordField) return;
    const { text } = this.entry;
    if (input.type !== 'key') this.setText(this.entry, text + input.text);
    else if (input.key === 'Space') this.setText(this.entry, `${text} `);
    else if (input.key === 'Backspace') this.setText(this.entry, [...text].slice(0, -1).join(''));
    // After a key such as Control+A, only the page knows where the next text goes.
    else if (!this.entry.field) this.endEntry();
  }

  /** Call when the focus may move. The text typed so far stays masked. */
  endEntry(): void {
    this.inputCount += 1;
    if (this.entry.text) this.earlier = [...this.earlier, this.entry].slice(-MAX_EARLIER_ENTRIES);
    this.entry = { text: '' };
  }

  private updateFromFocus(focused: Focused | undefined): void {
    if (focused?.hidesFocus) return;
    const value = focused?.value ?? '';
    const field = focused?.isPassword ? keyOf(focused) : undefined;
    const { entry } = this;
    const isSameField = entry.field ? entry.field === field : value.includes(entry.text);
    // A page may clear the field as soon as it has read the password.
    const wasEmptied = entry.text !== '' && value === '';
    if (!isSameField || wasEmptied) this.endEntry();
    this.isOutsidePasswordField = !field;
    this.entry.field = field;
    // Text that was masked as a precaution is unmasked if it turns up in an ordinary field.
    this.setText(this.entry, field ? value : '');

    if (field) this.forgetPrefixes(field, value);
  }

  /** Unmasks earlier partial entries, as when a person presses "Show password" and types on. */
  private forgetPrefixes(field: string, password: string): void {
    for (const entry of this.earlier) {
      const isPrefix = password !== entry.text && password.startsWith(entry.text);
      if (entry.field === field && isPrefix) this.setText(entry, '');
    }
  }

  private setText(entry: Entry, text: string): void {
    if (text !== entry.text) this.typed.notePasswordOfPerson(text, entry.text);
    entry.text = text;
  }
}
