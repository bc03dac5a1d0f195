/** What the daemon asks of the inspector in order to act on an element, and to check the effect. */
import type { FieldActing, Option } from './fields';
import type { Obstacle } from './obstacle';
import type { PageScene, Press, Scene, Touch } from './press';
import type { Box, Description, ElementFacts, ElementId, Point, Query } from './reading';

export interface AimRequest extends ElementId {
  /** Within the element. By default, its middle. */
  position?: Point;
  needsEnabled?: boolean;
  ignoresCover?: boolean;
  /** Without a position, the point must be in no control inside the element. */
  avoidsControls?: boolean;
  /** If the aim is steady, a press that lands elsewhere is stopped, until `endGuard`. */
  guards?: boolean;
}

export interface Aim {
  /** In the frame's viewport. */
  point: Point;
  /** The element that takes the press: for a hidden checkbox, its label. */
  ref: string;
  /** A row may show its buttons only under the pointer, so move there and aim again. */
  needsHover?: boolean;
  /** Nothing has scrolled, and nothing is moving. */
  isSteady: boolean;
  /** Where in that element Playwright must press, if its own choice will not do. */
  position?: Point;
}

export interface PointedAt extends ElementId {
  ref: string;
  position: Point;
  /** For a frame, the same point in its viewport. */
  inFrame?: Point;
}

export type Direction = 'up' | 'down' | 'top' | 'bottom' | 'left' | 'right';

export type Scrolled =
  | { pane?: Description; offset: number; end: number; moved: boolean }
  | { wheelAt: Point; over?: Description; distance: number };

export interface Focused extends ElementFacts {
  isFrame: boolean;
  /** It takes a password, or did until its text was shown. */
  isPassword: boolean;
  /** The focus may be on a field inside it that cannot be seen, as in a closed shadow root. */
  hidesFocus: boolean;
  /** The text of a field. */
  value?: string;
}

export interface Picker extends ElementId {
  /** `select`, `datalist`, or an input's type. */
  type: string;
  label: string;
  value: string;
  min?: string;
  max?: string;
  options?: (Option & { group?: string })[];
  /** So many more options are not listed. */
  moreOptions?: number;
}

export interface Arrangement {
  digest: string;
  hasCanvas: boolean;
  selectedText: string;
  /** Where the element is on the page, and its place among the items of its list. */
  corner?: Point;
  place?: { number: number; count: number; listId: number };
}

export interface Label extends Box {
  ref: string;
}

export interface Acting extends FieldActing {
  aim(request: AimRequest): Aim | Obstacle;
  /** True when the guarded press was stopped. */
  endGuard(): boolean;
  /** True as soon as the guarded press reaches its element, which ends the guard. False at any other end. */
  guardedPressLands(): Promise<boolean>;
  elementAt(point: Point): PointedAt | undefined;
  /** The drawn `iframe` elements, and where each one's viewport starts inside its border. */
  frameHosts(): (ElementFacts & { inset: Point; corner: Point })[];
  /** Where to hover so that a hidden element which matches may appear. */
  hoverSpots(query: Query): ElementFacts[];
  /** Changes when anything on the page has moved. */
  arrangement(element: ElementId): Arrangement;
  /** Whether the middle of the first is in the second. */
  liesOver(pair: [ElementId, ElementId]): boolean | undefined;
  /** Whether two elements are items of one list, and which way it runs. */
  listAxis(pair: [ElementId, ElementId]): { axis: 'x' | 'y'; itemSize: number } | undefined;

  scroll(request: { within?: ElementId; direction: Direction }): Promise<Scrolled>;
  /** The pane whose content a picture of the whole page would miss most of. */
  clippedPane(): Description | undefined;
  /** The boxes of those elements that nothing covers, relative to the viewport or to the page. */
  labelsFor(request: { ids: number[]; isFullPage: boolean }): Label[];
  /** Adds the labels to a picture, and scales it. Both pictures are in base64. */
  redraw(request: {
    picture: string;
    type: string;
    labels: Label[];
    scale: number;
  }): Promise<string>;

  /** Paints over these words, or the whole of an element for which none are given, until `uncover`. */
  cover(secrets: { id?: number; words?: string }[]): void;
  uncover(): void;

  /** Undefined when nothing has the focus. */
  focused(): Focused | undefined;
  /** The list or calendar that the browser itself would open for this element. */
  pickerOf(element: ElementId & { search?: string }): Picker | undefined;
  /** The one that the browser has open, or the suggestions for the field with the focus. */
  openPicker(): Picker | undefined;

  pressOf(touch: Touch): Press;
  /** Without a control, that of the document's body. */
  sceneOf(control?: ElementId): Scene;
  pageScene(): PageScene;
  /** Resolves to the field that had the focus. */
  leaveField(): ElementId | undefined;
  clearClipboard(): void;
}
