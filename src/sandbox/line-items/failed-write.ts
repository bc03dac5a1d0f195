/** A table that saves each line may still show one that the server has refused. */

import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { hasFailed } from '../browser/network/sent-writes';
import { carriesAny } from '../widgets/cell/saving';
import type { Line } from './plan';

/** An error if a write with one of the line's values has failed since `startedAt`. */
export async function refusedWriteOf(
  { tab }: TabCall,
  { number, cells }: Line,
  startedAt: number,
): Promise<Failure | undefined> {
  const failed = tab.sent.recorded.filter(
    (write) => write.startedAt >= startedAt && hasFailed(write),
  );
  const values = cells.map(({ value }) => value);
  for (const write of failed) {
    if (await carriesAny(write, values))
      return new Failure(
        'WRITE_FAILED',
        text`Stopped at line ${number}. A request with its values has failed, so it may not be saved.`,
      );
  }
  return undefined;
}
