import { integerFlag, stringFlag } from '../command/declaration';
import { fillRows as enterRows } from '../line-items/fill-rows';
import { defineVerb } from './define';

export const fillRows = defineVerb({
  name: 'fill-rows',
  help: {
    args: '<table> <file>',
    summary: "enter a CSV or a workbook whose headings are the table's",
    details:
      'It uses empty rows first, and stops at the first line that fails. An empty value leaves its cell as it is.',
  },
  needsTab: true,
  kind: 'act',
  touches: 'in steps',
  capability: 'upload',
  resolvesOwnTargets: true,
  flags: {
    add: stringFlag("the control that adds a row, or opens a new line's dialog"),
    key: stringFlag('change the rows that have the same value in this column'),
    sheet: stringFlag("a workbook's sheet: its name, or its number from 1"),
    'from-line': integerFlag('go on at this line of the file, after a stop'),
  },

  run(call) {
    const { add, key, sheet, 'from-line': fromLine } = call.request.flags;
    return enterRows(call, { add, key, sheet, fromLine });
  },
});
