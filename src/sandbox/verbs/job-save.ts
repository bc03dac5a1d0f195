import { integerFlag } from '../command/declaration';
import { saveJob } from '../jobs/save';
import { defineVerb } from './define';

export const jobSave = defineVerb({
  name: 'job-save',
  help: {
    args: '<name> <column=value> [more...]',
    summary: 'save the row that you did by hand as a job',
    details:
      'It keeps your steps since `open` or the latest `job-run`. Each value, given as you typed it, becomes a column.',
  },
  needsTab: false,
  flags: { from: integerFlag('start at this step, as `steps` numbers them') },
  run: (call) => saveJob(call, call.request.flags.from),
});
