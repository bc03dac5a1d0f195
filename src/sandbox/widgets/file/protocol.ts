import type { ElementRef } from '../../in-page/protocol/fields';

export interface FileQueries {
  /** Takes a read-only input, which may only show the name of a hidden input's file. */
  hiddenInput(): ElementRef | undefined;
}
