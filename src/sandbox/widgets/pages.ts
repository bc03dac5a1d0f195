/** The kinds of widget, in the order in which they are offered an element. index.ts has their drivers. */

import type { PageWidget } from '../in-page/inspector/fields/widget';
import { choice } from './choice/page';
import { codeBoxes } from './code-boxes/page';
import { date } from './date/page';
import { editor } from './editor/page';
import { editorPart } from './editor-part/page';
import { file } from './file/page';
import { group } from './group/page';
import { nativePicker } from './native-picker/page';
import { none } from './none/page';
import { segments } from './segments/page';
import { select } from './select/page';
import { stepper } from './stepper/page';
import { text } from './text/page';
import { toggle } from './toggle/page';

export const WIDGETS: PageWidget[] = [
  editorPart,
  toggle,
  group,
  file,
  segments,
  stepper,
  nativePicker,
  codeBoxes,
  select,
  editor,
  choice,
  date,
  text,
  none,
];
