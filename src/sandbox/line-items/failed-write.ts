/** A table that saves each line may show one that its server has refused. */

import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { carrierOf } from '../actions/sent/match-values';
import { readBody } from '../browser/network/body-fields';
import { hasFailed } from '../browser/network/sent-writes';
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
  for (const write of failed) {
    const body = await readBody(write, { sizeOfFile: () => undefined });
    const fields = [...body.fields, ...new URL(write.url).searchParams];
    if (cells.some(({ value }) => value && carrierOf({ value, after: [] }, fields)))
      return new Failure(
        'WRITE_FAILED',
        text`Stopped at line ${number}. A request with its values has failed, so it may not be saved.`,
      );
  }
  return undefined;
}
