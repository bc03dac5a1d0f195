/** What the inspector reads off a page. */
import type { Mark, Words } from './words';

export const PASSWORD_MASK = '********';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** What stock's own snapshot says about an element. */
export interface StockFacts {
  role: string;
  name?: string;
  ref?: string;
  checked?: true | 'mixed';
  disabled?: true;
  expanded?: true;
  active?: true;
  invalid?: true | string;
  level?: number;
  pressed?: true | 'mixed';
  selected?: true;
  ariaHidden?: true;
  cursor?: 'pointer';
  url?: string;
  placeholder?: string;
}

/** Why a person can use an element whose role does not say so. */
export type Use = 'clickable' | 'editable' | 'draggable' | 'focusable';

/** A cell's place in its table, where that is not simply the next one. */
export interface CellPlace {
  row?: number;
  column?: number;
  rowSpan?: number;
  columnSpan?: number;
}

/** An element, or with the role `text`, a run of text. */
export interface Facts extends StockFacts {
  text?: string;
  /** The white space between a text and the one before it. A line break stands for a new block too. */
  gap?: string;
  /** Its white space is part of its meaning, as in code. */
  keepsLayout?: true;
  mark?: Mark;
  value?: string;
  /** An editor whose content has lists, emphasis and the like. */
  isRichText?: true;
  /** An input's type, where that decides the format of its value. */
  type?: string;
  use?: Use;
  /** What a nameless element's id, class, image or colour suggests. */
  hint?: string;
  /** A state that the page keeps only in a class. */
  classState?: string;
  /** The heading above a nameless control in a table. */
  column?: string;
  unseen?: true;
  unreadable?: true;
  /** An editor or a grid that has drawn only some of its lines or rows. */
  partial?: true;
  /** So many of its children were not read. */
  omitted?: number;
  box?: Box;
  inView?: true;
  isCanvas?: true;
  /** An SVG picture that fills much of the view, as a diagram or a map does. */
  isDrawing?: true;
  isModal?: true;
  /** It lies over the page, as a menu does. This is its CSS position. */
  floats?: 'absolute' | 'fixed';
  /** A popup that has closed and opened again after the revision that was asked about. */
  isReopened?: true;
  /** The element before it was not read. */
  followsGap?: true;
  /** A text that is red, in whole or in part. */
  isRed?: true;
  /** It is in something that the page styles as a notice or an error. */
  inNotice?: true;
  inLabel?: true;
  /** It sends a form, or leads to the next or the previous page. */
  finishes?: true;
  /** A link's whole address. */
  address?: string;
  /** The number of an ordered list's first item. */
  start?: number;
  cell?: CellPlace;
  /** What happened to it after the revision that was asked about. */
  change?: 'added' | 'changed';
  /** The field whose line stands here. */
  field?: FieldLine;
  /** What it is to a field that has a line of its own. */
  fieldPart?: 'value' | 'label' | 'other';
}

/** A field as a person sees it. */
export interface FieldLine extends Pick<
  Facts,
  'role' | 'name' | 'ref' | 'value' | 'checked' | 'disabled' | 'partial'
> {
  /** That of its control, or of its box where it has several. */
  id: number;
  required?: true;
  /** The page's own error text. */
  error?: string;
  /** Its label may as well be the text of a row, as beside a checkbox in a list. */
  hasLooseLabel?: true;
}

/** One of a flat list in document order, since a nested result can hang on its way out. */
export interface FlatNode extends Facts {
  /** An index into the list, or -1. */
  parentIndex: number;
  /** It lasts as long as the element does. A text has none. */
  id?: number;
  /** The id of the element's parent in the DOM, by which a move is noticed. */
  placeId?: number;
}

export interface Query extends Words {
  /** As it was typed. */
  text: string;
  role?: string;
}

/** A small page is always read whole. The scope says which parts of a large one are. */
export type Scope =
  | { kind: 'whole' }
  | { kind: 'element'; id: number }
  /** What is in view, and how each list starts and ends. */
  | { kind: 'summary' }
  /** What is in view, and what has mutated. */
  | { kind: 'changes' }
  /** What may match. */
  | { kind: 'query'; query: Query; limit: number };

/** What an agent last saw of one document. */
export interface Baseline {
  revision: number;
  ids: number[];
}

export interface ReadRequest {
  scope: Scope;
  boxes?: boolean;
  /** By document. */
  baselines?: Record<string, Baseline>;
}

/** What an alert, a toast or a live region has said. */
export interface Announcement {
  /** It counts up within one document. */
  number: number;
  regionId: number;
  text: string;
  isGone: boolean;
  /** It is the whole text of a polite region, which is how a page shows progress. */
  isStatus: boolean;
}

export interface Reading {
  document: string;
  /** The origin and the path of its address. */
  path: string;
  revision: number;
  /** For a reading of the whole document. */
  fingerprint?: string;
  nodes: FlatNode[];
  isPartial: boolean;
  /** For a partial reading: too much has changed for all of it to be read. */
  hasUnreadChanges?: boolean;
  announcements: Announcement[];
  /** For a partial reading: the baseline's elements that are no longer on the page. */
  goneIds: number[];
  /** For a partial reading: the text of removed elements that the baseline did not have. */
  removedTexts: string[];
  /** Matches past the query's limit, which were not read. */
  unreadMatches: number;
}

/** Names an element for as long as it exists. */
export interface ElementId {
  document: string;
  id: number;
}

/** How an element is named in a message. */
export interface Description {
  role: string;
  name: string;
  ref: string;
}

export type ElementFacts = ElementId & Description;

/** How code finds an element: by Playwright's best selector, or on a large page by a role and name that only it has. */
export type CodeName = { selector: string } | { role: string; name: string };

export interface TextTarget {
  ref: string;
  /** Within the element, where its middle is something else's. */
  position?: Point;
}
