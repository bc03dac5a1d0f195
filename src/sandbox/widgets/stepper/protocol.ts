import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

export interface Stepper {
  now?: number;
  /** `now` comes from a number beside the slider that has not yet been seen to change with it. */
  isGuessed: boolean;
  thumb: ElementRef;
  /** The thumb's inline style, which changes when it moves. */
  position: string;
  /** The element that receives key presses. */
  focusable: ElementRef;
  min?: number;
  max?: number;
  /** The track's ends, in pixels from the thumb's centre. */
  track: [low: Point, high: Point];
}

export interface StepperQueries {
  scale(): Stepper;
  /** The controls of all the thumbs on this one's track, from the lowest value up. */
  thumbs(): ElementRef[];
}
