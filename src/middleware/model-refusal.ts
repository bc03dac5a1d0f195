/** Tells a model that does not take a picture from one that has failed for another reason. */
import { isPause } from './interrupt';

/** Each provider's client has its own place for the HTTP status. */
interface ModelError {
  message?: string;
  status?: number;
  statusCode?: number;
  status_code?: number;
  response?: { status?: number };
  $metadata?: { httpStatusCode?: number };
  cause?: unknown;
}

/** The request is malformed, too large, or of a type that the model does not take. */
const REFUSING_STATUSES = [400, 413, 415, 422];
/** These may mean anything, as may an error without a status, so the message decides. */
const VAGUE_STATUSES = [404, 500];
const NAMES_PICTURES = /\b(image|vision|multi-?modal)|图片|图像|多模态/i;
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
  // LangChain wraps an error once for each middleware that it passes.
  const chain: ModelError[] = [];
  for (let next = error; next && chain.length < MAX_CAUSES; next = (next as ModelError).cause)
    chain.push(next);

  const status = chain.map(statusOf).find(Boolean);
  if (status && !VAGUE_STATUSES.includes(status)) return REFUSING_STATUSES.includes(status);
  return chain.some(({ message = '' }) => NAMES_PICTURES.test(message));
}
