/** What the daemon asks of the inspector in order to act on an element, and to check the effect. */
import type { Press, Touch } from './press';
import type { Box, Description, ElementId, ElementFacts, Point, Query } from './reading';

/** Why an element cannot be used now. */
export type Obstacle =
  | { kind: 'gone' | 'disabled' | 'read-only' | 'no focus' }
  /** `hoverAt` is the nearest part around it that can be pointed at. */
  | { kind: 'hidden' | 'no pointer'; hoverAt?: ElementFacts }
  | { kind: 'covered'; cover: Description; isFleeting: boolean; freeSpot?: Point }
  | { kind: 'outside'; size: Point };

export interface AimRequest extends ElementId {
  /** Within the element. By default, its middle. */
  position?: Point;
  needsEnabled?: boolean;
  ignoresCover?: boolean;
  /** If the aim is steady, a press that lands elsewhere is stopped, until `endGuard`. */
  guards?: boolean;
}

export interface Aim {
  /** In the frame's viewport. */
  point: Point;
  /** The element that takes the press: for a hidden checkbox, its label. */
  ref: string;
  /** Nothing has scrolled, and nothing is moving. */
  isSteady: boolean;
}

export interface PointedAt extends ElementId {
  ref: string;
  position: Point;
  /** For a frame, the same point in its viewport. */
  inFrame?: Point;
}

/**
 * - `picker`: an input whose value has a fixed form, such as a date
 * - `editor`: editable content, or a hidden field whose text is drawn elsewhere
 * - `stepper`: a slider or spin button that the page draws
 * - `popup`, `typeahead`: drop-downs that the page draws; the second takes text
 */
export type FieldKind =
  | 'text'
  | 'picker'
  | 'editor'
  | 'editor part'
  | 'stepper'
  | 'toggle'
  | 'select'
  | 'file'
  | 'group'
  | 'popup'
  | 'typeahead'
  | 'none';

/** The control that an element is, labels or wraps. */
export interface FieldFacts extends ElementId {
  ref: string;
  kind: FieldKind;
  /** An input's type, or else the role or the tag. */
  type: string;
  isMultiple: boolean;
  isChecked: boolean;
  isExpanded: boolean;
  /** The page listens for its keys, and not for its input. */
  wantsKeys: boolean;
  isCode: boolean;
  /** For a part of an editor: that editor, and whether the part can be changed alone. */
  editor?: { ref: string; takesParts: boolean };
  /** For a native select. */
  options?: Option[];
  /** What the element itself shows, for an editor or a text area. */
  shownText?: string;
}

export interface FieldContent {
  value: string;
  /** An editor has drawn only some of its lines. */
  isPartial?: boolean;
  maxLength?: number;
  /** The values of this box and the ones after it, for a code that is spread over several. */
  spread?: string;
}

export interface Stepper {
  now?: number;
  min?: number;
  max?: number;
  /** The ends of its track, in the viewport, relative to its thumb's middle. */
  track: [low: Point, high: Point];
}

export interface Option {
  label: string;
  value: string;
  isDisabled: boolean;
  isSelected: boolean;
  /** Present for an option that the page draws. */
  element?: ElementFacts;
}

export type Direction = 'up' | 'down' | 'top' | 'bottom';

export type Scrolled =
  | { pane?: Description; top: number; end: number; moved: boolean }
  | { wheelAt: Point; over?: Description; distance: number };

export interface Label extends Box {
  ref: string;
}

export interface Acting {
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
  arrangement(element: ElementId): { digest: string; hasCanvas: boolean };

  factsOfField(element: ElementId): FieldFacts | undefined;
  /** Focuses the field, and selects its text. */
  startWriting(field: ElementId): { isEmpty: boolean; rest?: [string, string] } | Obstacle;
  /** Whether an input of this type can hold the value. */
  accepts(input: { type: string; value: string }): boolean;
  setValue(input: ElementId & { value: string }): void;
  /** Hands the focused editor text as a paste would, without the clipboard. */
  paste(text: string): void;
  /** The selected text, as the focused editor would copy it, without the clipboard. */
  copy(): string | undefined;
  /** Leaves a form's field and comes back, so that the page's own checks run. */
  commit(field: ElementId): boolean;
  /** True when it, or the editor around it, then has the focus. */
  focus(element: ElementId): boolean;
  /** Its value is masked until it is filled again, and so are those of the boxes that it has spread to. */
  hideValue(field: ElementId & { isSpread: boolean }): void;
  fieldContent(field: ElementId): FieldContent | undefined;
  textContent(element: ElementId): string | undefined;
  stepper(field: ElementId): Stepper | undefined;

  /** Call it before a list is opened, so that its options can be told from the others. */
  noteOptions(): void;
  optionsOf(field: ElementId): Option[];
  selectOptions(select: ElementId & { indexes: number[] }): Obstacle | undefined;

  scroll(request: { within?: ElementId; direction: Direction }): Scrolled;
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

  pressOf(touch: Touch): Press;
  clearClipboard(): void;
}
