/** Reads and bounds what a viewer sends. */
import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import * as v from 'valibot';
import type { Input } from '../../shared/protocol/live-view';

const MAX_BODY_BYTES = 48 * 1024;
const MAX_INPUTS = 50;
const MAX_TEXT_CHARS = 10_000;
const MAX_WHEEL_PX = 100_000;

const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const typed = v.pipe(v.string(), v.maxLength(MAX_TEXT_CHARS));
const place = { x: between(0, 1), y: between(0, 1) };
const turn = between(-MAX_WHEEL_PX, MAX_WHEEL_PX);

const INPUTS = v.pipe(
  v.array(
    v.variant('type', [
      v.object({ type: v.picklist(['take', 'release', 'back', 'reload']) }),
      v.object({
        type: v.picklist(['move', 'down', 'up']),
        ...place,
        clicks: v.optional(v.picklist([1, 2, 3])),
      }),
      v.object({ type: v.literal('wheel'), ...place, dx: turn, dy: turn }),
      v.object({
        type: v.literal('key'),
        key: v.pipe(v.string(), v.regex(/^(Control\+)?(Shift\+)?\w{1,12}$/)),
      }),
      v.object({ type: v.literal('text'), text: typed }),
      v.object({ type: v.literal('tab'), id: v.pipe(v.string(), v.regex(/^t\d{1,9}$/)) }),
      v.object({ type: v.literal('dialog'), accept: v.boolean(), text: v.optional(typed) }),
    ]),
  ),
  v.maxLength(MAX_INPUTS),
);

async function bodyOf(request: IncomingMessage & { body?: unknown }): Promise<string> {
  // A host's own parser may have read it already.
  if (request.readableEnded)
    return typeof request.body === 'string' ? request.body : JSON.stringify(request.body);
  const length = request.headers['content-length'];
  return getRawBody(request, { length, limit: MAX_BODY_BYTES, encoding: 'utf8' });
}

/** Resolves to the HTTP status for a body that is too large, or is no list of inputs. */
export async function readInput(request: IncomingMessage): Promise<Input[] | 400 | 413> {
  try {
    const body = await bodyOf(request);
    return Buffer.byteLength(body) > MAX_BODY_BYTES ? 413 : v.parse(INPUTS, JSON.parse(body));
  } catch (error) {
    return (error as { status?: number }).status === 413 ? 413 : 400;
  }
}
