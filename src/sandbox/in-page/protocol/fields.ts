/** What the daemon asks of the inspector in order to read a field, and to set it. */

import type { Obstacle } from './obstacle';
import type { PageChange, PageDialog } from './page-change';
import type { Box, ElementId, Point } from './reading';

export interface ElementRef extends ElementId {
  ref: string;
}

/** An input of a range or a code, a unit of a date, or a member of a group. */
export interface FieldPart extends ElementRef {
  label: string;
  value: string;
  max?: number;
  isChecked: boolean;
}

/** A field as it is now. Its id is that of its first control. */
export interface FieldFacts extends ElementRef {
  /** The name of its folder in widgets/. */
  kind: string;
  /** An input's type, or else the role or the tag. */
  type: string;
  label: string;
  /** Its `name` attribute, and the id of the form or dialog that it is in. */
  nameInForm?: string;
  formId?: number;
  /** The box that a person would point at. */
  root: ElementRef;
  parts: FieldPart[];
  /** What it holds: one text, or one for each choice, file or part. */
  values: string[];
  /** For an input with one character: it and the inputs after it, over which a page may have spread a code. */
  spread: FieldPart[];
  /** It draws only some of them, or of its lines. */
  isPartial: boolean;
  /** What is typed into a choice's input, and not yet chosen. */
  typed: string;
  /** The page's own error text. */
  problem?: string;
  isInvalid: boolean;
  placeholder: string;
  maxLength?: number;
  isMultiple: boolean;
  isChecked: boolean;
  isDisabled: boolean;
  isHidden: boolean;
  /** Its value is the text of one input, or of two for a range. */
  holdsText: boolean;
  takesText: boolean;
  isCombobox: boolean;
  /** A site's search box, whose suggestions lead elsewhere. */
  isSearch: boolean;
  /** It has the focus, or says that its list is open. */
  isActive: boolean;
  /** Like the editor of a cell, it may last only as long as it has the focus. */
  isFleeting: boolean;
  /** Which of its events a script listens to. */
  heard: { keys: boolean; input: boolean; leaving: boolean };
  /** The page listens for its keys, and not for its input. */
  wantsKeys: boolean;
  isCode?: boolean;
  /** Its box still stands for it when it has no control, as after a file was taken out of its input. */
  outlivesControl?: boolean;
  /** Whatever it opens is its list, even if that does not float beside it. */
  hasList?: boolean;
  /** It has an input, but only to search in. */
  takesOnlyOptions?: boolean;
  /** No markup tells its value, so what was read counts only once it has been seen to change. */
  isGuessed?: boolean;
  /** Nothing tells whether it takes one choice or several, as in a row of buttons. */
  mayTakeSeveral?: boolean;
  /** For a part of an editor: that editor, and whether the part can be changed in place. */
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
  /** Its label, where that is made of a title and a description. */
  lines: string[];
  /** The element that holds its first words. */
  words: ElementRef;
  /** Where those words start, and its row. */
  indent: number;
  row: Box;
  /** The arrow before a branch of a tree. */
  expander?: ElementRef;
}

/** What has appeared at a field since `noteShown`. */
export interface Popup {
  /** It may be there with nothing to pick. */
  isShown: boolean;
  /** The boxes that it is drawn in. */
  layerIds: number[];
  isMultiple: boolean;
  hasFocus: boolean;
  options: DrawnOption[];
  /** Its own field to search in. */
  search?: ElementRef;
}

export interface WidgetRequest extends ElementId {
  kind: string;
  method: string;
  argument?: unknown;
}

export interface FieldActing {
  /** The field that an element is, labels, wraps or is a part of. With `alone`, a part counts as a field. */
  factsOfField(element: ElementId & { alone?: boolean }): FieldFacts | undefined;
  /** The one field with this label, for when the page has been drawn anew. */
  fieldLabelled(label: string): FieldFacts | undefined;
  /** Focuses the field, and selects its text. */
  startWriting(
    field: ElementId,
  ): { isEmpty: boolean; rest?: [string, string]; hasHidden?: boolean } | Obstacle;
  /** Whether an input of this type can hold the value. */
  accepts(input: { type: string; value: string }): boolean;
  setValue(input: ElementId & { value: string }): void;
  /** Hands the focused editor text as a paste would, without the clipboard. */
  paste(text: string): void;
  /** The selected text, as the focused editor would copy it, without the clipboard. */
  copy(): string | undefined;
  /** True when it, or the editor around it, then has the focus. With `unheard`, the page is not told. */
  focus(element: ElementId & { unheard?: boolean }): boolean;
  blur(): void;
  /** Presses on the page beside a field, which is how most lists are closed. */
  pressBeside(root: ElementId): void;
  /** While it is on, no form is sent. */
  guardForms(isOn: boolean): void;
  /** Its value is masked until it is filled again. */
  hideValue(field: ElementId): void;
  textContent(element: ElementId): string | undefined;
  /** How often the page shows these words. */
  timesShown(words: string): number;
  /** Calls a method of one kind of widget. Undefined when the element is gone. */
  widgetQuery(request: WidgetRequest): unknown;
  widgetAction(request: WidgetRequest): unknown;
  /** Records the page's texts, unless a modal is in the way of the field. */
  beginEdit(root: ElementId): Obstacle | undefined;
  /** What has changed since `beginEdit` was called for the box with this id. */
  pageChange(rootId: number): PageChange | undefined;
  /** The modal over a field, unless it holds one of the field's own popups. */
  dialogOver(root: ElementId & { ownIds: number[] }): PageDialog | undefined;

  /** A place in a field's box where a press opens it, and removes nothing. */
  openingSpot(root: ElementId): Point | undefined;
  /** Call it before a field is opened. */
  noteShown(): void;
  /** With `inFlow`, a list counts even if it does not float beside the field. */
  popup(field: ElementId & { inFlow: boolean }): Popup | undefined;
  /** Scrolls the list that an option is in. False at its end. */
  scrollOptions(option: ElementId & { to: 'start' | 'next' }): boolean;
}
