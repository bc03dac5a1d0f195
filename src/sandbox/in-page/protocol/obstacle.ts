import type { Description, ElementFacts, Point } from './reading';

/** Why an element cannot be used now. */
export type Obstacle =
  | { kind: 'gone' | 'disabled' | 'read-only' | 'no focus' }
  /** `hoverAt` is the nearest part around it that can be pointed at. */
  | { kind: 'hidden' | 'no pointer'; hoverAt?: ElementFacts }
  | { kind: 'covered'; cover: Description; isFleeting: boolean; freeSpot?: Point }
  /** Every point of it belongs to a control inside it. */
  | { kind: 'only controls'; control: Description }
  | { kind: 'outside'; size: Point };
