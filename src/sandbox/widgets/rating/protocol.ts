import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

export interface Stars {
  stars: ElementRef[];
  /** Where to click a star, from its corner. A click on its first half may give half a star. */
  spot: Point;
  /** The height of the row. */
  height: number;
}

export interface RatingQueries {
  stars(): Stars;
}
