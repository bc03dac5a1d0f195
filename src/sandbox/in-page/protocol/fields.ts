/** What the daemon asks of the inspector in order to read a field, and to set it. */

import type { Obstacle } from './obstacle';
import type { Box, ElementId, Point } from './reading';

/**
 * - `text`: an input or a text area that holds its value as text. Two inputs in one box are a range.
 * - `picker`: an input whose value has a fixed form, such as a native date
 * - `choice`: a box that draws what was chosen, and may have an input to search in
 * - `segments`: a date or a time with one part for each unit
 * - `boxes`: a code with one input for each character
 * - `editor`: editable content, or a hidden field whose text is drawn elsewhere
 * - `stepper`: a slider, or a spin button that the page draws
 * - `group`: radio buttons or checkboxes that share a label
 */
export type FieldKind =
  | 'text'
  | 'picker'
  | 'choice'
  | 'select'
  | 'segments'
  | 'boxes'
  | 'editor'
  | 'editor part'
  | 'stepper'
  | 'toggle'
  | 'group'
  | 'file'
  | 'none';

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
  kind: FieldKind;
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
  placeholder: string;
  maxLength?: number;
  isMultiple: boolean;
  isChecked: boolean;
  isDisabled: boolean;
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
  isCode: boolean;
  /** For a part of an editor: that editor, and whether the part can be changed in place. */
  editor?: { ref: string; takesParts: boolean };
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
  isMultiple: boolean;
  hasFocus: boolean;
  options: DrawnOption[];
  /** Its own field to search in. */
  search?: ElementRef;
}

export interface CalendarCell extends ElementRef {
  number: number;
  isDisabled: boolean;
}

export interface Calendar {
  months: { year: number; month: number; days: CalendarCell[] }[];
  /** From left to right. Inner ones may come and go, so `place` counts from the nearer end: 0, 1, -2, -1. */
  turners: (ElementRef & { place: number; isDisabled: boolean })[];
  /** Hours, minutes and seconds. */
  columns: CalendarCell[][];
  confirm?: ElementRef;
}

export interface Stepper {
  now?: number;
  min?: number;
  max?: number;
  /** The ends of its track, in the viewport, relative to its thumb's middle. */
  track: [low: Point, high: Point];
}

export interface FieldActing {
  /** The field that an element is, labels, wraps or is a part of. With `alone`, a part counts as a field. */
  factsOfField(element: ElementId & { alone?: boolean }): FieldFacts | undefined;
  /** The one field with this label, for when the page has been drawn anew. */
  fieldLabelled(label: string): FieldFacts | undefined;
  /** Focuses the field, and selects its text. */
  startWriting(field: ElementId): { isEmpty: boolean; rest?: [string, string] } | Obstacle;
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
  stepper(field: ElementId): Stepper | undefined;
  /** False when the select no longer has all of these. */
  selectOptions(select: ElementId & { options: Option[] }): { isDone: boolean } | Obstacle;

  /** A place in a field's box where a press opens it, and removes nothing. */
  openingSpot(root: ElementId): Point | undefined;
  /** The cross on one of its chosen values. */
  removerOf(chip: ElementId & { words: string }): ElementRef | undefined;
  /** Call it before a field is opened. */
  noteShown(): void;
  /** With `inFlow`, a list counts even if it does not float beside the field. */
  popup(field: ElementId & { inFlow: boolean }): Popup | undefined;
  /** Scrolls the list that an option is in. False at its end. */
  scrollOptions(option: ElementId & { to: 'start' | 'next' }): boolean;
  calendar(field: ElementId): Calendar | undefined;
}
