/** The in-page interface of a widget: how it is recognised, named and read. */

import type { SeenText } from '../../perception/seen-text';
import type { Actionability } from '../../playwright/actionability';
import type { TreeBuilder } from '../../playwright/tree-builder';
import type { ElementRef, FieldFacts } from '../../protocol/fields';

/** The elements that make up one field. */
export interface Match {
  /** The part that takes the focus, or the first of them. */
  control: Element;
  /** The box that a person would point at. */
  root: Element;
  parts: Element[];
  /** The field of each part, if the parts are fields themselves. */
  inner?: PageField[];
}

export interface PageField extends Match {
  widget: PageWidget;
}

export interface InputBox {
  root: Element;
  /** The input itself, or the two ends of a range. */
  inputs: HTMLInputElement[];
}

/** Context for recognising an element. It never includes the value to set. */
export interface Surroundings {
  /** The element is one part of a larger field, and counts as a field by itself. */
  isAlone: boolean;
  /** For an input: the box around it. Measured once and shared by all widgets. */
  inputBox(): InputBox | undefined;
}

/** A field's value, as a person sees it. */
export interface Content {
  values: string[];
  isPartial?: boolean;
  isMultiple?: boolean;
}

/** One checkbox, radio button or button of a group. */
export interface Member {
  label: string;
  /** The label's lines, when it has a description or repeats the group's label. */
  lines?: string[];
  isChecked: boolean;
}

/** Returns the label of a part that is itself a field. */
export type LabelOf = (part: Element) => string;

/** The inspector's services for widgets. */
export interface PageTools {
  checks: Actionability;
  refTo(element: Element): ElementRef;
  fieldAt(element: Element): PageField;
  hasPressListener(element: Element): boolean;
  /** The field's open popup. */
  popupAt(element: Element): { layers: Element[]; texts: SeenText[] };
}

/** The in-page implementations of the methods that a widget's protocol.ts declares. */
export type PageMethods<Protocol> = {
  [Name in keyof Protocol]: Protocol[Name] extends (argument: infer Argument) => infer Result
    ? (element: Element, tools: PageTools, argument: Argument) => Result
    : never;
};

type AnyMethods = Record<string, (element: Element, tools: PageTools, argument: never) => unknown>;

export interface PageWidget {
  /** The name of the widget's folder. */
  kind: string;
  /**
   * Whether an element without a control's role or tag looks like this widget, and so counts as a
   * control.
   */
  looksLike?(element: Element): boolean;
  /**
   * Like `looksLike`, on weaker evidence. Counts only when a command names the element or its
   * label.
   */
  mayBe?(element: Element): boolean;
  /** Called with a control. The first widget in kinds.ts that returns a match gets the field. */
  recognise?(control: Element, surroundings: Surroundings): Match | undefined;
  /**
   * Called with a command's target, before looking for a control. For elements that are fields only
   * when targeted.
   */
  recogniseTarget?(element: Element): Match | undefined;
  /** Combines all the fields in a box into one. */
  gather?(root: Element, fields: PageField[]): Match | undefined;
  read(match: Match, labelOf: LabelOf): Content;
  /** One member for each part, for a widget whose parts are its options. */
  membersOf?(match: Match, labelOf: LabelOf): Member[];
  /** Facts for the driver, which add to or override the defaults. */
  facts?(match: Match, tools: PageTools): Partial<FieldFacts>;
  /** Read-only methods that the driver can call. */
  queries?: AnyMethods;
  /** Methods that change the page. Like any input, they are held for approval. */
  actions?: AnyMethods;

  /** The value as one string. By default the values are joined with commas. */
  format?(match: Match, values: string[]): string;
  /** The label associated in markup. By default, the control's accessible name. */
  nameOf?(match: Match, builder: TreeBuilder): string;
  /** Where to look for a label by its position. By default, before the field. */
  labelSides?(match: Match): ('before' | 'after')[];
  /** The role to show in results, if not the control's own. */
  roleOf?(match: Match): string | undefined;
  /** What is rendered for the control elsewhere, such as a code editor's lines. */
  drawingOf?(match: Match): { root: Element; lines: Element[] } | undefined;
  /** Whether to click the input's label when the input itself cannot be clicked. */
  isPressedByLabel?(match: Match): boolean;
  /**
   * The field is on or off, so results show a check mark instead of a value. It can be a member of
   * a group.
   */
  isCheckable?: boolean;
  /** Other fields in the wrapper may belong to the widget's toolbar. */
  hasToolbar?: boolean;
  /** The value is the text of one input, or of two for a range. */
  hasTextValue?: boolean;
  /** Results show the control's exact value, if the field has only one part. */
  hasOwnValue?: boolean;
  /** The value is the text rendered in the field's box. */
  drawsValue?: boolean;
  /** The elements in the field's box keep their own lines in results. */
  listsParts?: boolean;
}

export function single(control: Element, root: Element = control): Match {
  return { control, root, parts: [control] };
}
