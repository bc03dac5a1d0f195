import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

export interface Stars {
  box: ElementRef;
  /** For each star, the point that gives its whole score, from the box's corner. */
  spots: Point[];
  height: number;
}

export interface RatingQueries {
  stars(): Stars;
}
