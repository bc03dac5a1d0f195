import type { Mask } from '../../contract/mask';
import type { Stock } from '../stock/boot';
import type { Guard } from './guard';
import type { Login } from './login';
import type { SavedState } from './saved-state';
import type { Tabs } from './tabs';

/** One daemon's browser, shared by all of its commands. */
export interface Browser {
  name: string;
  stock: Stock;
  tabs: Tabs;
  login: Login;
  mask: Mask;
  saved: SavedState;
  /** Present under an origin policy. */
  guard?: Guard;
  /** The `state` objects of `run-code`, by agent or by shared name. */
  states: Map<string, Record<string, unknown>>;
  /** Whether video can be recorded now. */
  hasFfmpeg(): boolean;
}
