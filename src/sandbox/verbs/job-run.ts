import { stringFlag, switchFlag } from '../command/declaration';
import { runJob } from '../jobs/run';
import { defineVerb } from './define';

export const jobRun = defineVerb({
  name: 'job-run',
  help: {
    args: '<name> <file | column=value...>',
    summary: 'run a job for each row of a CSV or a workbook, or for one row',
    details:
      'No row is sent twice, so after any stop, run the same command again. An empty cell leaves its field as the page has it.',
  },
  needsTab: false,
  startsBrowser: true,
  deadline: 'JOB',
  flags: {
    again: switchFlag('send these rows even if they were sent before'),
    sheet: stringFlag("a workbook's sheet: its name, or its number from 1"),
  },
  run: (call) => runJob(call, call.request.flags),
});
