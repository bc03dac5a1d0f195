import type { Install } from '../../shared/protocol/setup';
import { daemonDriver } from './daemon-driver';
import type { Driver } from './driver';
import { stockDriver } from './stock-client/driver';

/** Set-up's probe has found out whether our daemon works with this install. */
export function driverFor({ fallbackReason }: Install): Driver {
  return fallbackReason ? stockDriver : daemonDriver;
}
