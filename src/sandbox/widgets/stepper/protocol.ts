import type { Point } from '../../in-page/protocol/reading';

export interface Stepper {
  now?: number;
  min?: number;
  max?: number;
  /** The ends of its track, in the viewport, relative to its thumb's middle. */
  track: [low: Point, high: Point];
}

export interface StepperQueries {
  scale(): Stepper;
}
