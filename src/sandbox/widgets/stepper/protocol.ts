import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

export interface Stepper {
  now?: number;
  /** `now` is a number beside the slider, which has not yet been seen to follow it. */
  isGuessed: boolean;
  thumb: ElementRef;
  /** The part that takes the keys. */
  focusable: ElementRef;
  min?: number;
  max?: number;
  /** The ends of its track, in the viewport, relative to its thumb's middle. */
  track: [low: Point, high: Point];
}

export interface StepperQueries {
  scale(): Stepper;
  /** The controls of all the thumbs on this one's track, from the lowest value up. */
  thumbs(): ElementRef[];
}
