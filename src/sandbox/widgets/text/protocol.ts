import type { ElementRef } from '../../in-page/protocol/fields';

export interface TextQueries {
  clearButton(): ElementRef | undefined;
}
