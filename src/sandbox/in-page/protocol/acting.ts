/** The inspector's API for acting on an element and checking the effect. */
import type { FieldActing, Option } from './fields';
import type { Obstacle } from './obstacle';
import type { PageScene, Press, Scene, Touch } from './press';
import type { Box, Description, ElementFacts, ElementId, Point, Query } from './reading';

export interface AimRequest extends ElementId {
  /** Relative to the element. Defaults to its centre. */
  position?: Point;
  needsEnabled?: boolean;
  ignoresCover?: boolean;
  /** When no position is given, choose a point that is not on a control inside the element. */
  avoidsControls?: boolean;
  /** If the aim is steady, block any press that lands on another element, until `endGuard`. */
  guards?: boolean;
}

export interface Aim {
  /** In the frame's viewport. */
  point: Point;
  /** The element that receives the press: for a hidden checkbox, its label. */
  ref: string;
  /** A row may show its buttons only on hover, so move the pointer there and aim again. */
  needsHover?: boolean;
  /** No scrolling was needed, and nothing is moving. */
  isSteady: boolean;
  /** The position to pass to Playwright, when its default point could be a different one. */
  position?: Point;
}

export interface PointedAt extends ElementId {
  ref: string;
  position: Point;
  /** When the element is a frame: the same point in that frame's viewport. */
  inFrame?: Point;
}

export type Direction = 'up' | 'down' | 'top' | 'bottom' | 'left' | 'right';

export type Scrolled =
  | { pane?: Description; offset: number; end: number; moved: boolean }
  | { wheelAt: Point; over?: Description; distance: number };

export interface Focused extends ElementFacts {
  isFrame: boolean;
  /** A password field, even if its text is currently revealed. */
  isPassword: boolean;
  /** The real focus may be on an inner field that we cannot see, as in a closed shadow root. */
  hidesFocus: boolean;
  /** The element's text, if it is a field. */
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
  /** How many further options are not listed. */
  moreOptions?: number;
}

export interface Arrangement {
  digest: string;
  hasCanvas: boolean;
  selectedText: string;
  /** The element's position on the page. `place` is its position among the items of its list. */
  corner?: Point;
  place?: { number: number; count: number; listId: number };
}

export interface Label extends Box {
  ref: string;
}

export interface Acting extends FieldActing {
  aim(request: AimRequest): Aim | Obstacle;
  /** Removes the guard set by `aim`. Returns true if it blocked a press. */
  endGuard(): boolean;
  /**
   * Resolves to true as soon as the guarded press reaches its element, which removes the guard, and
   * to false if the guard ends in any other way.
   */
  guardedPressLands(): Promise<boolean>;
  elementAt(point: Point): PointedAt | undefined;
  /**
   * The visible frame elements. `inset` is the offset of the frame's viewport inside its border.
   */
  frameHosts(): (ElementFacts & { inset: Point; corner: Point })[];
  /** Elements to hover over in order to reveal a hidden match for the query. */
  hoverSpots(query: Query): ElementFacts[];
  /** A digest of the page's layout, which changes when anything moves. */
  arrangement(element: ElementId): Arrangement;
  /** Whether the centre of the first element is inside the second. */
  liesOver(pair: [ElementId, ElementId]): boolean | undefined;
  /** The direction of the list that both elements are items of, if there is one. */
  listAxis(pair: [ElementId, ElementId]): { axis: 'x' | 'y'; itemSize: number } | undefined;

  scroll(request: { within?: ElementId; direction: Direction }): Promise<Scrolled>;
  /** The largest scrolling pane whose content a full-page screenshot would cut off. */
  clippedPane(): Description | undefined;
  /** The boxes of the given elements that are not covered, relative to the viewport or the page. */
  labelsFor(request: { ids: number[]; isFullPage: boolean }): Label[];
  /** Draws the labels on a screenshot and scales it. Input and output are base64. */
  redraw(request: {
    picture: string;
    type: string;
    labels: Label[];
    scale: number;
  }): Promise<string>;

  /** Masks these words, or the whole element if no words are given, until `uncover`. */
  cover(secrets: { id?: number; words?: string }[]): void;
  uncover(): void;

  /** Undefined when nothing has the focus. */
  focused(): Focused | undefined;
  /** The native list or calendar that the browser would open for this element. */
  pickerOf(element: ElementId & { search?: string }): Picker | undefined;
  /** The native picker that is open, or else the focused field's datalist suggestions. */
  openPicker(): Picker | undefined;

  pressOf(touch: Touch): Press;
  /** The context shown to the approver. Without a control, that of the document's body. */
  sceneOf(control?: ElementId): Scene;
  pageScene(): PageScene;
  /** Blurs the focused text field, and returns it. */
  leaveField(): ElementId | undefined;
  clearClipboard(): void;
}
