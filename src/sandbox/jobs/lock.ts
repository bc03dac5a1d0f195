import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { JobStore } from '../session/jobs';
import { withLockUnlessBusy } from '../system/lock';

/** Two conversations of one user must not run, change or delete a job at the same time. */
export function withJobLock<T>(
  store: JobStore,
  name: string,
  work: (lockLost: AbortSignal) => Promise<T>,
): Promise<T> {
  const busy = new AgentError(
    text`The job ${name} is running in another call or conversation, so this command did not run. Run it again when that has ended.`,
  );
  return withLockUnlessBusy(store.lockOf(name), work, busy);
}
