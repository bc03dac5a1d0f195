/** Many grids save each cell as it is committed, and show the value only after the response. */

import { text } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import { type Report, unread } from '../../actions/fields/field';
import { carrierOf } from '../../actions/sent/match-values';
import { readBody } from '../../browser/network/body-fields';
import type { RecordedWrite } from '../../browser/network/sent-writes';
import { stateOf } from './state';

/** Whether a request has one of these values in its body or its query. */
export async function carriesAny(write: RecordedWrite, values: string[]): Promise<boolean> {
  const body = await readBody(write, { sizeOfFile: () => undefined });
  const fields = [...body.fields, ...new URL(write.url).searchParams];
  return values.some((value) => value && carrierOf({ value, after: [] }, fields));
}

/** The report for an edit whose write is held for approval or has had no response. Otherwise undefined. */
export async function pendingSaveOf(editing: Editing): Promise<Report | undefined> {
  const { sent } = editing.call.tab;
  const { startedAt = Infinity, hasNewHeldWrite } = stateOf(editing);
  if (hasNewHeldWrite?.())
    return unread(text`was edited, and its write waits for a yes. Read the cell after the answer.`);
  const unanswered = sent.recorded.filter(
    (write) => write.startedAt >= startedAt && write.result.state === 'unanswered',
  );
  for (const write of unanswered)
    if (await carriesAny(write, [editing.entry.value]))
      return unread(
        text`was edited, and its write has had no answer, so it could not be read back.`,
      );
  return undefined;
}
