/** Reads a request's body as a server would: decompressed, decoded and parsed into fields. */
import { unescape } from 'node:querystring';
import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib';
import { attempt, isEqual } from 'es-toolkit';
import { LosslessNumber, parse } from 'lossless-json';

/** A larger body is not read. The limit applies both before and after decompression. */
export const MAX_BODY_MB = 20;
const MAX_BODY_BYTES = MAX_BODY_MB * 1024 * 1024;

const DECOMPRESSORS = new Map([
  ['gzip', unzipSync],
  ['x-gzip', unzipSync],
  ['deflate', unzipSync],
  ['deflate-raw', inflateRawSync],
  ['br', brotliDecompressSync],
]);

export const URL_ENCODED = /^\s*application\/x-www-form-urlencoded/i;
export const MULTIPART = /^\s*multipart\//i;
export const LIKE_JSON = /^\s*[[{]/;

export interface OutgoingRequest {
  method: string;
  url: string;
  /** Header names are in lower case. */
  headers: Record<string, string>;
  /** Undefined if the browser does not expose the whole body. */
  body?: Buffer;
}

/** One API call in a request body. A batch request has several. */
export interface BodyCall {
  /** The call's top-level fields. The value is undefined for a file, an array or an object. */
  fields: [name: string, value: string | undefined][];
  /** A body in a format that we do not parse, such as XML. */
  unparsed?: string;
}

export type BodyCalls = BodyCall[] | 'unreadable';

export const NO_BODY: BodyCall[] = [{ fields: [] }];

/** Decompresses a body. Undefined if it is too large, corrupt or in an unknown encoding. */
export function decompress(body: Buffer, contentEncoding = ''): Buffer | undefined {
  if (body.length > MAX_BODY_BYTES) return undefined;
  const encoding = contentEncoding.trim().toLowerCase();
  if (!body.length || encoding === '' || encoding === 'identity') return body;
  const [, decompressed] = attempt(() =>
    DECOMPRESSORS.get(encoding)?.(body, { maxOutputLength: MAX_BODY_BYTES }),
  );
  return decompressed ?? undefined;
}

export function charsetIn(contentType: string): string | undefined {
  return /;\s*charset\s*=\s*"?([^\s;"]+)/i.exec(contentType)?.[1];
}

/** Undefined if the bytes are not valid text in that charset. */
export function decode(bytes: Uint8Array, charset = 'utf-8'): string | undefined {
  const [, text] = attempt(() => new TextDecoder(charset, { fatal: true }).decode(bytes));
  return text === null || text.includes('\0') ? undefined : text;
}

/** Undefined if the body cannot be read as text. */
export function textOf({ headers, body }: OutgoingRequest): string | undefined {
  const bytes = body && decompress(body, headers['content-encoding']);
  return bytes && decode(bytes, charsetIn(headers['content-type'] ?? ''));
}

/** Parses a JSON object or array with exact numbers. Undefined otherwise, or if keys conflict. */
export function parseJson(text: string): object | undefined {
  if (!LIKE_JSON.test(text)) return undefined;
  const [, value] = attempt(() => parse(text) as object);
  return value ?? undefined;
}

export function hasMembers(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !(value instanceof LosslessNumber);
}

/** Undefined for a malformed body. */
export async function parseMultipart(
  body: Buffer | string,
  contentType: string,
): Promise<[name: string, value: string | File][] | undefined> {
  const response = new Response(body, { headers: { 'content-type': contentType } });
  const form = await response.formData().catch(() => undefined);
  return form && [...form];
}

/** Splits a name as a lenient server would: ignoring case, and as PHP reads `a.b` and `a[b]`. */
function partsOfName(name: string): string[] {
  const bare = name.replace(/\0.*/s, '').normalize('NFKC').trim();
  return bare.toUpperCase().replace(/[ .]/g, '_').split(/[[\]]/).filter(Boolean);
}

/** Whether a server could treat the two names as one field, or one as nested in the other. */
export function mayBeSameField(name: string, other: string): boolean {
  const [parts, others] = [name, other].map(partsOfName);
  const shared = Math.min(parts.length, others.length);
  if (!shared) return name === other;
  return isEqual(parts.slice(0, shared), others.slice(0, shared));
}

/**
 * Parses a query or a form body. Some servers also split at `;`, so a name that follows one is
 * listed too, with an unknown value.
 */
export function parametersIn(encoded: string): BodyCall['fields'] {
  const ambiguous = [...encoded.matchAll(/;([^;&=]+)=/g)];
  return [
    ...new URLSearchParams(encoded),
    ...ambiguous.map(([, name]): [string, undefined] => [unescape(name), undefined]),
  ];
}

function jsonCalls(json: object): BodyCall[] {
  const calls = [json].flat(Infinity).map((call: unknown): BodyCall => {
    const members = hasMembers(call) ? Object.entries(call) : [];
    return {
      fields: members.map(([name, value]) => [name, hasMembers(value) ? undefined : String(value)]),
    };
  });
  return calls.length ? calls : NO_BODY;
}

async function multipartCalls({ headers, body }: OutgoingRequest): Promise<BodyCalls> {
  const bytes = body && decompress(body, headers['content-encoding']);
  const parts = bytes && (await parseMultipart(bytes, headers['content-type']));
  if (!parts) return 'unreadable';
  return [
    { fields: parts.map(([name, value]) => [name, typeof value === 'string' ? value : undefined]) },
  ];
}

export async function callsIn(request: OutgoingRequest): Promise<BodyCalls> {
  if (request.body?.length === 0) return NO_BODY;
  const type = request.headers['content-type'] ?? '';
  if (MULTIPART.test(type)) return multipartCalls(request);
  const text = textOf(request);
  if (text === undefined) return 'unreadable';
  const formFields = URL_ENCODED.test(type) ? parametersIn(text) : undefined;
  if (!LIKE_JSON.test(text))
    return [formFields ? { fields: formFields } : { fields: [], unparsed: text }];

  const json = parseJson(text);
  // Pages do send JSON with a form's content type. It is ambiguous if it splits into several
  // fields.
  return json && (formFields?.length ?? 0) <= 1 ? jsonCalls(json) : 'unreadable';
}
