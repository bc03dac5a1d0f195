import type { Mask } from '../../shared/secrets/mask';
import { Session } from '../session/session';
import type { Stock } from '../stock/runtime/boot';
import { Downloads } from './downloads';
import { ConnectionErrors } from './network/connection-errors';
import type { Guard } from './network/guard';
import { WriteGuard } from './network/write-guard';
import { Person } from './person';
import type { Login } from './storage/login';
import { RememberedLogin } from './storage/remembered';
import type { SavedState } from './storage/saved-state';
import { Tab } from './tabs/tab';
import type { Tabs } from './tabs/tabs';
import { TypedValues } from './typed-values';

/** One daemon's browser, shared by all of its commands. */
export interface Browser {
  name: string;
  session: Session;
  person: Person;
  /** The tab of the latest command by any agent. */
  lastAction?: { tab: Tab };
  /** We attached to this browser instead of launching it, as for a paused test. */
  isAttached: boolean;
  stock: Stock;
  downloads: Downloads;
  tabs: Tabs;
  login: Login;
  mask: Mask;
  /** Masks a value from now on. */
  addSecret(name: string, value: string): void;
  saved: SavedState;
  remembered?: RememberedLogin;
  /** Where files that only the agent reads are written. */
  logsDir: string;
  connectionErrors: ConnectionErrors;
  /** Present under an origin policy. */
  guard?: Guard;
  /** Present under `confirmWrites` or `blockedWrites`. */
  writes?: WriteGuard;
  typed: TypedValues;
  /** The `state` objects of `run-code`, by agent or by shared name. */
  states: Map<string, Record<string, unknown>>;
  /** Whether ffmpeg, which video recording needs, is available now. */
  hasFfmpeg(): boolean;
}
