/** The driver of each kind. `code-boxes/driver.ts` exports it as `codeBoxesDriver`. */

import { camelCase } from 'es-toolkit';
import type { Driver } from './driver';
import { KINDS } from './kinds';

/** The bundler includes every file that the path could name. */
declare function require(path: string): Record<string, Driver>;

export const DRIVERS: Record<string, Driver> = Object.fromEntries(
  KINDS.map((kind) => [kind, require(`./${kind}/driver.ts`)[`${camelCase(kind)}Driver`]]),
);
