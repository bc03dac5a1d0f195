/** Distinguishes a model's rejection of a picture from its other errors. */
import { isPause } from './interrupt';

/** Each provider's client puts the HTTP status in a different property. */
interface ModelError {
  message?: string;
  status?: number;
  statusCode?: number;
  status_code?: number;
  response?: { status?: number };
  $metadata?: { httpStatusCode?: number };
  cause?: unknown;
}

/** The request is malformed, too large, or of an unsupported type. */
const REFUSING_STATUSES = [400, 413, 415, 422];
/** For these statuses, and for an error without one, the message decides. */
const VAGUE_STATUSES = [404, 500];
const MENTIONS_PICTURES = /\b(image|vision|multi-?modal)|图片|图像|多模态/i;
const MAX_CAUSES = 10;

function statusOf(error: ModelError): number | undefined {
  return (
    error.status ??
    error.statusCode ??
    error.status_code ??
    error.response?.status ??
    error.$metadata?.httpStatusCode
  );
}

export function isRefusal(error: unknown): boolean {
  if (isPause(error)) return false;
  // LangChain wraps an error once for each middleware that it passes through.
  const chain: ModelError[] = [];
  for (let next = error; next && chain.length < MAX_CAUSES; next = (next as ModelError).cause)
    chain.push(next);

  const status = chain.map(statusOf).find(Boolean);
  if (status && !VAGUE_STATUSES.includes(status)) return REFUSING_STATUSES.includes(status);
  return chain.some(({ message = '' }) => MENTIONS_PICTURES.test(message));
}
