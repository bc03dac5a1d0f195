import type { Option } from '../../in-page/protocol/fields';
import type { Obstacle } from '../../in-page/protocol/obstacle';

export interface SelectActions {
  /** Not done when the select no longer has all of these. */
  select(options: Option[]): { isDone: boolean } | Obstacle;
}
