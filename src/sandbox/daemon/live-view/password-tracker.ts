/** Follows what a person types, so that a password is masked before the page can log or show it. */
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
  /** What is masked of it. */
  text: string;
  /** The password field. Undefined until the page has named it, and the text is masked in doubt. */
  field?: string;
}

function keyOf({ document, id }: Focused): string {
  return `${document} ${id}`;
}

export class PasswordTracker {
  private entry: Entry = { text: '' };
  private earlier: Entry[] = [];
  /** Counts inputs, so that an answer from before the latest one can be told. */
  private inputCount = 0;
  /** The page has said since the latest input that an ordinary element has the focus. */
  private isOrdinary = false;

  constructor(private readonly typed: TypedValues) {}

  /** Asks the page which element has the focus, and corrects what is masked. */
  async checkFocus(tab: Tab): ReturnType<typeof focusedField> {
    const { inputCount } = this;
    this.isOrdinary = false;
    const focused = await focusedField(tab);
    if (inputCount === this.inputCount) this.takeAnswer(focused);
    if (focused?.isPassword && keyOf(focused) === this.entry.field)
      await tab.looks.inspector.call(focused.frame, 'hideValue', idOf(focused));
    return focused;
  }

  /** Call it just before the input goes to the page. */
  expect(input: Typing): void {
    if (input.type === 'key' && LEAVES_FIELD.test(input.key)) return this.endEntry();
    this.inputCount += 1;
    if (this.isOrdinary) return;
    const { text } = this.entry;
    if (input.type !== 'key') this.setText(this.entry, text + input.text);
    else if (input.key === 'Space') this.setText(this.entry, `${text} `);
    else if (input.key === 'Backspace') this.setText(this.entry, [...text].slice(0, -1).join(''));
    // After a key such as Control+A, only the page knows where the next text goes.
    else if (!this.entry.field) this.endEntry();
  }

  /** The focus may move. What has been typed stays masked. */
  endEntry(): void {
    this.inputCount += 1;
    if (this.entry.text) this.earlier = [...this.earlier, this.entry].slice(-MAX_EARLIER_ENTRIES);
    this.entry = { text: '' };
  }

  private takeAnswer(focused: Focused | undefined): void {
    if (focused?.hidesFocus) return;
    const value = focused?.value ?? '';
    const field = focused?.isPassword ? keyOf(focused) : undefined;
    const { entry } = this;
    const isSameField = entry.field ? entry.field === field : value.includes(entry.text);
    // A page may empty the field as soon as it has the password.
    const wasEmptied = entry.text !== '' && value === '';
    if (!isSameField || wasEmptied) this.endEntry();
    this.isOrdinary = !field;
    this.entry.field = field;
    // Text that was masked in doubt is no password if it has turned up in an ordinary field.
    this.setText(this.entry, field ? value : '');

    if (field) this.forgetPrefixes(field, value);
  }

  /** The person may press "Show password" halfway, and then go on with the same password. */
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
