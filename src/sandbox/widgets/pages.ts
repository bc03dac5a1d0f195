/** The page side of each kind. `code-boxes/page.ts` exports it as `codeBoxes`. */

import { camelCase } from 'es-toolkit';
import type { PageWidget } from '../in-page/inspector/fields/widget';
import { KINDS } from './kinds';

/** The bundler includes every file that the path could name. */
declare function require(path: string): Record<string, PageWidget>;

export const WIDGETS: PageWidget[] = KINDS.map(
  (kind) => require(`./${kind}/page.ts`)[camelCase(kind)],
);
