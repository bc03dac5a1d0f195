import type { Description, ElementFacts, Point } from './reading';

/** Why an element cannot be used now. */
export type Obstacle =
  | { kind: 'gone' | 'disabled' | 'read-only' | 'no focus' }
  /** `hoverAt` is the nearest ancestor that can be hovered. */
  | { kind: 'hidden' | 'no pointer'; hoverAt?: ElementFacts }
  | { kind: 'covered'; cover: Description; isFleeting: boolean; freeSpot?: Point }
  /** Every point of the element is on a control inside it. */
  | { kind: 'only controls'; control: Description }
  | { kind: 'outside'; size: Point };
