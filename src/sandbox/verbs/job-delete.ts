import { text } from '../../shared/text/text';
import { notice } from '../command/outcome';
import { withJobLock } from '../jobs/lock';
import { JobStore } from '../session/jobs';
import { defineVerb } from './define';

export const jobDelete = defineVerb({
  name: 'job-delete',
  help: { args: '<name>', summary: 'remove a job, and its record of the rows that it has sent' },
  needsTab: false,

  async launch(invocation) {
    const store = new JobStore(invocation);
    const [name] = invocation.request.args;
    await withJobLock(store, name, async () => store.delete(name));
    return notice(
      text`Deleted the job ${name}. A new job of that name will not know which rows were sent.`,
    );
  },
});
