/** Reads and validates a viewer's request. */
import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import * as v from 'valibot';
import { MODIFIERS } from '../../shared/protocol/live-view';

const MAX_BODY_BYTES = 40 * 1024;
const MAX_INPUTS = 50;
const MAX_TEXT_CHARS = 10_000;
const MAX_WHEEL_PX = 100_000;

const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const upTo = (chars: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(chars));
const typed = upTo(MAX_TEXT_CHARS);
const id = upTo(64);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const position = { x: between(0, 1), y: between(0, 1) };
const wheelDelta = between(-MAX_WHEEL_PX, MAX_WHEEL_PX);

const INPUT = v.variant('type', [
  v.object({ type: v.picklist(['take', 'release', 'back', 'reload']) }),
  v.object({
    type: v.picklist(['move', 'down', 'up']),
    ...position,
    clicks: v.optional(v.picklist([1, 2, 3])),
    modifiers: v.optional(v.pipe(v.array(v.picklist(MODIFIERS)), v.maxLength(MODIFIERS.length))),
  }),
  v.object({ type: v.literal('wheel'), ...position, dx: wheelDelta, dy: wheelDelta }),
  v.object({
    type: v.literal('key'),
    key: v.pipe(v.string(), v.regex(/^(Control\+)?(Alt\+)?(Shift\+)?\w{1,12}$/)),
  }),
  v.object({ type: v.picklist(['text', 'paste']), text: typed }),
  v.object({ type: v.literal('tab'), id }),
  v.object({
    type: v.literal('file'),
    prompt: id,
    name: upTo(255),
    mimeType: upTo(255),
    content: v.string(),
    isFirst: v.optional(v.boolean()),
  }),
  v.object({
    type: v.literal('answer'),
    prompt: id,
    accept: v.boolean(),
    text: v.optional(typed),
    password: v.optional(typed),
    search: v.optional(typed),
  }),
]);

const REQUEST = v.object({
  token: id,
  has: v.optional(v.object({ picture: v.optional(id), step: v.optional(count) }), {}),
  stepsBefore: v.optional(count),
  batch: v.optional(
    v.object({ viewer: id, first: count, inputs: v.pipe(v.array(INPUT), v.maxLength(MAX_INPUTS)) }),
  ),
});

/** Sends a batch of input, or asks for earlier steps. With neither, it asks for a frame. */
export type ViewerRequest = v.InferOutput<typeof REQUEST>;

async function bodyOf(request: IncomingMessage & { body?: unknown }): Promise<string> {
  // The host's body parser may already have consumed the stream.
  if (request.readableEnded)
    return typeof request.body === 'string' ? request.body : JSON.stringify(request.body);
  const length = request.headers['content-length'];
  return getRawBody(request, { length, limit: MAX_BODY_BYTES, encoding: 'utf8' });
}

/** Resolves to an HTTP error status if the body is too large or invalid. */
export async function readRequest(request: IncomingMessage): Promise<ViewerRequest | 400 | 413> {
  try {
    const body = await bodyOf(request);
    return Buffer.byteLength(body) > MAX_BODY_BYTES ? 413 : v.parse(REQUEST, JSON.parse(body));
  } catch (error) {
    return (error as { status?: number }).status === 413 ? 413 : 400;
  }
}
