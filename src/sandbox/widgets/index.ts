/** The driver of each kind in pages.ts, which is a list of its own because it is bundled for the page. */

import { choiceDriver } from './choice/driver';
import { codeBoxesDriver } from './code-boxes/driver';
import { dateDriver } from './date/driver';
import type { Driver } from './driver';
import { editorDriver } from './editor/driver';
import { editorPartDriver } from './editor-part/driver';
import { fileDriver } from './file/driver';
import { groupDriver } from './group/driver';
import { nativePickerDriver } from './native-picker/driver';
import { noneDriver } from './none/driver';
import { segmentsDriver } from './segments/driver';
import { selectDriver } from './select/driver';
import { stepperDriver } from './stepper/driver';
import { textDriver } from './text/driver';
import { toggleDriver } from './toggle/driver';

export const DRIVERS: Record<string, Driver> = {
  'editor-part': editorPartDriver,
  toggle: toggleDriver,
  group: groupDriver,
  file: fileDriver,
  segments: segmentsDriver,
  stepper: stepperDriver,
  'native-picker': nativePickerDriver,
  'code-boxes': codeBoxesDriver,
  select: selectDriver,
  editor: editorDriver,
  choice: choiceDriver,
  date: dateDriver,
  text: textDriver,
  none: noneDriver,
};
