/** The page's side of a kind of widget: how it is recognised, named and read. */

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
}

export interface PageField extends Match {
  widget: PageWidget;
}

export interface InputBox {
  root: Element;
  /** The input itself, or the two ends of a range. */
  inputs: HTMLInputElement[];
}

/** What a widget is told beside the element. It is never told the value to set. */
export interface Surroundings {
  /** The element is one part of a larger field, and counts as a field by itself. */
  isAlone: boolean;
  /** For an input: what is drawn around it. It is measured once for all kinds. */
  inputBox(): InputBox | undefined;
}

/** What a field holds, as a person sees it. */
export interface Content {
  values: string[];
  isPartial?: boolean;
  isMultiple?: boolean;
}

/** One of the boxes or buttons of a group. */
export interface Member {
  label: string;
  isChecked: boolean;
}

/** Gives the label of a part that is a field too. */
export type LabelOf = (part: Element) => string;

/** What a widget may ask of the inspector. */
export interface PageTools {
  checks: Actionability;
  refTo(element: Element): ElementRef;
  fieldAt(element: Element): PageField;
  hasPressListener(element: Element): boolean;
  /** What has opened at a field. */
  popupAt(element: Element): { layers: Element[]; texts: SeenText[] };
}

/** The page's side of the methods that a kind's protocol.ts declares. */
export type PageMethods<Protocol> = {
  [Name in keyof Protocol]: Protocol[Name] extends (argument: infer Argument) => infer Result
    ? (element: Element, tools: PageTools, argument: Argument) => Result
    : never;
};

type AnyMethods = Record<string, (element: Element, tools: PageTools, argument: never) => unknown>;

export interface PageWidget {
  /** The name of its folder. */
  kind: string;
  /** Whether an element that has no role or tag of a control is drawn as this kind, and so is a control. */
  looksLike?(element: Element): boolean;
  /** The same on weaker evidence, which counts only when a command names the element or its label. */
  mayBe?(element: Element): boolean;
  /** Is given a control. The first kind in the list that answers has the field. */
  recognise?(control: Element, surroundings: Surroundings): Match | undefined;
  /** Is given what a command names, before any control is looked for. It is for what is a field only when named. */
  recogniseTarget?(element: Element): Match | undefined;
  /** Makes one field of all the fields in a box. */
  gather?(root: Element, fields: PageField[]): Match | undefined;
  read(match: Match, labelOf: LabelOf): Content;
  /** One for each part, where the parts are its options. */
  membersOf?(match: Match, labelOf: LabelOf): Member[];
  /** What its driver needs to know beyond that, and beyond the defaults. */
  facts?(match: Match, tools: PageTools): Partial<FieldFacts>;
  /** Its driver's own questions to the page. They change nothing. */
  queries?: AnyMethods;
  /** The same for what changes the page, which is held for approval like any input. */
  actions?: AnyMethods;

  /** Its value as one text. By default the values are listed with commas. */
  format?(match: Match, values: string[]): string;
  /** The label that markup ties to it. By default that is the control's accessible name. */
  nameOf?(match: Match, builder: TreeBuilder): string;
  /** Where to look for an untied label. By default it comes before the field. */
  labelSides?(match: Match): ('before' | 'after')[];
  /** Its role in results, where that is not the control's own. */
  roleOf?(match: Match): string | undefined;
  /** What is drawn for its control elsewhere, such as the lines of a code editor. */
  drawingOf?(match: Match): { root: Element; lines: Element[] } | undefined;
  /** Whether a press that cannot reach its input goes to the input's label. */
  isPressedByLabel?(match: Match): boolean;
  /** It is on or off, so results show a check mark in place of a value. It may be a member of a group. */
  isCheckable?: boolean;
  /** The fields in its wrapper may be those of its toolbar. */
  hasToolbar?: boolean;
  /** Its value is the text of one input, or of two for a range. */
  holdsText?: boolean;
  /** Results show a lone control's own value, letter for letter. */
  hasOwnValue?: boolean;
  /** The texts in its box are its value. */
  drawsValue?: boolean;
  /** What is in its box keeps its own lines in results. */
  listsParts?: boolean;
}

export function single(control: Element, root: Element = control): Match {
  return { control, root, parts: [control] };
}
