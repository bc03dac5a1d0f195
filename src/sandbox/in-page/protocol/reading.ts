/** The data that the inspector reads from a page. */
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

/** An element's properties in the stock snapshot. */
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

/** How an element is interactive, when its role does not say so. */
export type Use = 'clickable' | 'editable' | 'draggable' | 'focusable';

/** A cell's position and spans, when it is not simply the next cell in its table. */
export interface CellPlace {
  row?: number;
  column?: number;
  rowSpan?: number;
  columnSpan?: number;
}

/** An element, or with the role `text`, a run of text. */
export interface Facts extends StockFacts {
  text?: string;
  /** The white space between this text and the previous one. A new block counts as a line break. */
  gap?: string;
  /** White space is significant, as in code. */
  keepsLayout?: true;
  mark?: Mark;
  value?: string;
  /** An editor whose content can have lists, emphasis and other formatting. */
  isRichText?: true;
  /** An input's type, when that determines the format of its value. */
  type?: string;
  use?: Use;
  /** A guess at what an unnamed element is, from its id, class, image or colour. */
  hint?: string;
  /** A state, such as `selected`, that the page shows only through a class name. */
  classState?: string;
  /** The column heading of an unnamed control in a table. */
  column?: string;
  unseen?: true;
  unreadable?: true;
  /** An editor or a grid that has rendered only some of its lines or rows. */
  partial?: true;
  /** How many of the element's children were not read. */
  omitted?: number;
  box?: Box;
  inView?: true;
  isCanvas?: true;
  /** An SVG that fills much of the viewport, such as a diagram or a map. */
  isDrawing?: true;
  isModal?: true;
  /** The CSS position of an element that floats over the page, such as a menu. */
  floats?: 'absolute' | 'fixed';
  /** A popup that has closed and reopened since the baseline. */
  isReopened?: true;
  /** The previous sibling was not read. */
  followsGap?: true;
  /** Text that is wholly or partly red. */
  isRed?: true;
  /** Inside an element that is styled as a notice or an error. */
  inNotice?: true;
  inLabel?: true;
  /** The control submits a form, or leads to the next or previous page. */
  finishes?: true;
  /** A link's absolute URL. */
  address?: string;
  /** The number of an ordered list's first item. */
  start?: number;
  cell?: CellPlace;
  /** How the node has changed since the baseline. */
  change?: 'added' | 'changed';
  /** The field that the snapshot shows as one line at this node. */
  field?: FieldLine;
  /** The node's part in a field that is shown as one line elsewhere. */
  fieldPart?: 'value' | 'label' | 'other';
}

/** A field as a person sees it. */
export interface FieldLine extends Pick<
  Facts,
  'role' | 'name' | 'ref' | 'value' | 'checked' | 'disabled' | 'partial'
> {
  /** The id of the field's control, or of its box if it has several controls. */
  id: number;
  required?: true;
  /** The page's validation message. */
  error?: string;
  /** The label may really be a row's text, as beside a checkbox in a list. */
  hasLooseLabel?: true;
}

/** A node in a flat list in document order. Returning a nested tree from the page can hang. */
export interface FlatNode extends Facts {
  /** An index into the list, or -1. */
  parentIndex: number;
  /** Stable for the element's lifetime. Text nodes have none. */
  id?: number;
  /** The id of the element's DOM parent, used to detect moves. */
  placeId?: number;
}

export interface Query extends Words {
  /** The query as the agent typed it. */
  text: string;
  role?: string;
}

/** Which parts of a large page to read. A small page is always read whole. */
export type Scope =
  | { kind: 'whole' }
  | { kind: 'element'; id: number }
  /** What is in the viewport, plus the first and last items of each list. */
  | { kind: 'summary' }
  /** What is in the viewport, plus what has mutated. */
  | { kind: 'changes' }
  /** The elements that may match the query. */
  | { kind: 'query'; query: Query; limit: number };

/** What an agent last saw of one document. */
export interface Baseline {
  revision: number;
  ids: number[];
}

export interface ReadRequest {
  scope: Scope;
  boxes?: boolean;
  /** Keyed by document id. */
  baselines?: Record<string, Baseline>;
}

/** A message from an alert, a toast or a live region. */
export interface Announcement {
  /** A sequence number within the document. */
  number: number;
  regionId: number;
  text: string;
  isGone: boolean;
  /** The message is the whole text of a polite live region, which usually reports progress. */
  isStatus: boolean;
}

export interface Reading {
  document: string;
  /** The origin and path of the document's URL. */
  path: string;
  revision: number;
  /** Present only when the whole document was read. */
  fingerprint?: string;
  nodes: FlatNode[];
  isPartial: boolean;
  /** For a partial reading: there were too many changes to read them all. */
  hasUnreadChanges?: boolean;
  announcements: Announcement[];
  /** For a partial reading: the baseline's elements that are no longer on the page. */
  goneIds: number[];
  /** For a partial reading: the text of removed elements that the baseline did not have. */
  removedTexts: string[];
  /** Matches past the query's limit, which were not read. */
  unreadMatches: number;
}

/** Identifies an element for its lifetime. */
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

/**
 * How generated code locates an element: by Playwright's best selector or, on a large page, by a
 * unique role and name.
 */
export type CodeName = { selector: string } | { role: string; name: string };

export interface TextTarget {
  ref: string;
  /** Where the text is within the element, if the element has other content too. */
  position?: Point;
}
