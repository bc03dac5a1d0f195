import { text } from '../../shared/text/text';
import { done, notice, resultSection } from '../command/outcome';
import { stepLines } from '../jobs/describe';
import { JobStore, jobWithColumns } from '../session/jobs';
import { defineVerb } from './define';

export const jobList = defineVerb({
  name: 'job-list',
  help: { args: '[name]', summary: "list the saved jobs with their columns, or one job's steps" },
  needsTab: false,

  async launch(invocation) {
    const store = new JobStore(invocation);
    const [name] = invocation.request.args;
    if (name !== undefined) {
      const job = store.get(name);
      return done(resultSection(jobWithColumns(job), ...stepLines(job)));
    }
    const jobs = store.all;
    if (!jobs.length) return notice(text`No job is saved.`);
    return done(resultSection(...jobs.map((job) => text`- ${jobWithColumns(job)}`)));
  },
});
