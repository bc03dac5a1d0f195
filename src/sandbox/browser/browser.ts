import type { Mask } from '../../contract/mask';
import { Session } from '../session/session';
import type { Stock } from '../stock/boot';
import { ConnectionErrors } from './connection-errors';
import { Downloads } from './downloads';
import type { Guard } from './guard';
import type { Login } from './login';
import { Person } from './person';
import type { SavedState } from './saved-state';
import { Tab } from './tab';
import type { Tabs } from './tabs';

/** One daemon's browser, shared by all of its commands. */
export interface Browser {
  name: string;
  session: Session;
  person: Person;
  /** What the agent did last, for the live view. It holds no typed text. */
  lastAction?: { verb: string; tab: Tab; control?: string };
  /** It is someone else's, as a paused test's is. */
  isAttached: boolean;
  stock: Stock;
  downloads: Downloads;
  tabs: Tabs;
  login: Login;
  mask: Mask;
  saved: SavedState;
  /** For the files that only the agent reads. */
  logsDir: string;
  connectionErrors: ConnectionErrors;
  /** Present under an origin policy. */
  guard?: Guard;
  /** The `state` objects of `run-code`, by agent or by shared name. */
  states: Map<string, Record<string, unknown>>;
  /** Whether video can be recorded now. */
  hasFfmpeg(): boolean;
}
