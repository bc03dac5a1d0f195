import { isRefusal } from './model-refusal';

const error = (message: string, fields = {}) => Object.assign(new Error(message), fields);
const wrapped = (cause: Error) => new Error(cause.message, { cause });

test.each([
  error('Bad request', { status: 400 }),
  wrapped(wrapped(error('Too large', { status: 413 }))),
  error("Unexpected role 'user' after role 'tool'", { statusCode: 400 }),
  error('ValidationException', { $metadata: { httpStatusCode: 400 } }),
  error('No endpoints found that support image input', { status: 404 }),
  error('image input is not supported', { status: 500 }),
  error('该模型不支持图片输入'),
])('%s is a refusal', (thrown) => expect(isRefusal(thrown)).toBe(true));

test.each([
  error('Internal server error', { status: 500 }),
  error('Provisioning has failed', { status: 500 }),
  wrapped(error('fetch failed', { cause: error('read ECONNRESET', { code: 'ECONNRESET' }) })),
  error('Too many images a minute', { status: 429 }),
  error('No credit', { status: 402 }),
  error('Paused for an image', { is_bubble_up: true }),
  null,
])('%s is no refusal', (thrown) => expect(isRefusal(thrown)).toBe(false));
