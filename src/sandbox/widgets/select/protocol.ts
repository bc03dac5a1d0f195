import type { Option } from '../../in-page/protocol/fields';
import type { Obstacle } from '../../in-page/protocol/obstacle';

export interface SelectActions {
  /** `isDone` is false if the select no longer has all of these options. */
  select(options: Option[]): { isDone: boolean } | Obstacle;
}
