/** The inspector's API for reading and setting fields. */

import type { Obstacle } from './obstacle';
import type { PageChange, PageDialog } from './page-change';
import type { Box, ElementId, Point } from './reading';

export interface ElementRef extends ElementId {
  ref: string;
}

/** One input of a range or a code, one segment of a date, or one member of a group. */
export interface FieldPart extends ElementRef {
  label: string;
  lines?: string[];
  value: string;
  max?: number;
  isChecked: boolean;
}

/** A field's current state. Its id is that of its first control. */
export interface FieldFacts extends ElementRef {
  /** The widget's folder name in widgets/. */
  kind: string;
  /** An input's type, or else the role or the tag. */
  type: string;
  label: string;
  /** The `name` attribute. `formId` is the id of the enclosing form or dialog. */
  nameInForm?: string;
  formId?: number;
  /** The field's outer box, as a person sees it. */
  root: ElementRef;
  parts: FieldPart[];
  /** The value: one string, or one for each choice, file or part. */
  values: string[];
  /**
   * For an input that contains one character: that input and the ones after it, since the page may
   * have spread a code over them.
   */
  spread: FieldPart[];
  /** Only some of the values, or of the lines, are rendered. */
  isPartial: boolean;
  /** Text typed into a drop-down's input but not yet chosen. */
  typed: string;
  /** The page's validation message. */
  problem?: string;
  isInvalid: boolean;
  placeholder: string;
  maxLength?: number;
  isMultiple: boolean;
  isChecked: boolean;
  isDisabled: boolean;
  isHidden: boolean;
  /** The value is the text of one input, or of two for a range. */
  hasTextValue: boolean;
  takesText: boolean;
  isCombobox: boolean;
  /** A site's search box, whose suggestions navigate away. */
  isSearch: boolean;
  /** The field has the focus, or `aria-expanded` is true. */
  isActive: boolean;
  /** The field may disappear when it loses the focus, as a cell's editor does. */
  closesOnBlur: boolean;
  /** Which of the field's events the page listens for. */
  listensTo: { keys: boolean; input: boolean; leaving: boolean };
  /** The page listens for the field's key events, but not for its input events. */
  wantsKeys: boolean;
  isCode?: boolean;
  /** A rich-text or code editor, or a part of one. */
  isEditor?: boolean;
  /**
   * The outer box still identifies the field after its control is gone, as when a file input is
   * removed.
   */
  outlivesControl?: boolean;
  /** Treat whatever the field opens as its list, even if that does not float beside it. */
  hasList?: boolean;
  /** The field's input only filters the options, and takes no free text. */
  takesOnlyOptions?: boolean;
  /** No markup gives the value, so trust what was read only after it has been seen to change. */
  isGuessed?: boolean;
  /** Nothing shows whether it is single or multiple choice, as in a row of buttons. */
  mayTakeSeveral?: boolean;
  /**
   * For a part of an editor: the editor, whether it supports editing a part in place, and whether
   * this part is read-only.
   */
  editor?: { ref: string; takesParts: boolean; isLocked: boolean };
  /** For a native select. */
  options?: Option[];
}

export interface Option {
  label: string;
  value: string;
  isDisabled: boolean;
  isSelected: boolean;
}

export interface DrawnOption extends Option {
  /** The label's lines, when it has a title and a description. */
  lines: string[];
  /** The element that contains the start of the label. */
  words: ElementRef;
  /** The horizontal position at which the label starts. */
  indent: number;
  row: Box;
  /** The arrow that expands a tree node. */
  expander?: ElementRef;
  /** Its markup says that it can be expanded. */
  isBranch?: boolean;
}

/** The popup that has appeared at a field since `noteShown`. */
export interface Popup {
  /** It has a line such as "No results" in place of options. */
  saysNoResults?: boolean;
  /** Can be true even when there are no options. */
  isShown: boolean;
  /** The ids of the elements that make up the popup. */
  layerIds: number[];
  isMultiple: boolean;
  hasFocus: boolean;
  options: DrawnOption[];
  /** The popup's own search box. */
  search?: ElementRef;
  /** A button such as OK. */
  confirm?: ElementRef;
}

export interface WidgetRequest extends ElementId {
  kind: string;
  method: string;
  argument?: unknown;
}

export interface FieldActing {
  /**
   * The field that an element is, labels, wraps or is part of. With `alone`, a part counts as a
   * field by itself.
   */
  factsOfField(element: ElementId & { alone?: boolean }): FieldFacts | undefined;
  /** The only field with this label. Used to find a field again after a re-render. */
  fieldLabelled(label: string): FieldFacts | undefined;
  /**
   * Focuses the field and selects its text. `rest` is the editor's text before and after the field.
   * `hasHidden` means that focusing the field hid it.
   */
  startWriting(
    field: ElementId,
  ): { isEmpty: boolean; rest?: [string, string]; hasHidden?: boolean } | Obstacle;
  /** Whether an input of this type accepts the value. */
  accepts(input: { type: string; value: string }): boolean;
  setValue(input: ElementId & { value: string }): void;
  /** Pastes text into the focused editor, without using the clipboard. */
  paste(text: string): void;
  /** Returns the selection as the focused editor would copy it, without using the clipboard. */
  copy(): string | undefined;
  /**
   * Returns true if the element, or the editor around it, gets the focus. With `isSilent`, the
   * page's listeners get no focus events.
   */
  focus(element: ElementId & { isSilent?: boolean }): boolean;
  blur(): void;
  /** Presses the page outside a field, which closes most drop-downs. */
  pressBeside(root: ElementId): void;
  /** Turns the blocking of form submissions on or off. */
  guardForms(isOn: boolean): void;
  /** Masks the field's value until it is filled again. */
  hideValue(field: ElementId): void;
  textContent(element: ElementId): string | undefined;
  /** How many times the page shows this text. */
  timesShown(words: string): number;
  /** Calls a widget's page-side method. Returns undefined if the element is gone. */
  widgetQuery(request: WidgetRequest): unknown;
  widgetAction(request: WidgetRequest): unknown;
  /** Records the page's text for `pageChange`. Returns an obstacle if a modal blocks the field. */
  beginEdit(root: ElementId): Obstacle | undefined;
  /**
   * Like `beginEdit`, for a page that has this fingerprint right now. Returns false, and does
   * nothing, unless the field is in view and not behind a modal.
   */
  beginEditInView(root: ElementId & { fingerprint: string }): boolean;
  /** What has changed since `beginEdit` was called for this root. */
  pageChange(rootId: number): PageChange | undefined;
  /** The modal that covers a field, unless it contains one of the field's own popups. */
  dialogOver(root: ElementId & { ownIds: number[] }): PageDialog | undefined;

  /** A point in the field's box where a click opens it without removing a value. */
  openingSpot(root: ElementId): Point | undefined;
  /** Records what is visible, for `popup` to compare with. Call it before opening a field. */
  noteShown(): void;
  /** With `inFlow`, a list counts even if it does not float beside the field. */
  popup(field: ElementId & { inFlow: boolean }): Popup | undefined;
  /** Scrolls the list that contains an option. Returns false at the end of the list. */
  scrollOptions(option: ElementId & { to: 'start' | 'next' }): boolean;
}
