/** Decodes a request body into readable fields. */
import { isUtf8 } from 'node:buffer';
import {
  charsetIn,
  decode,
  hasMembers,
  LIKE_JSON,
  MULTIPART,
  type OutgoingRequest,
  parseJson,
  parseMultipart,
  decompress,
  URL_ENCODED,
} from '../../command/request-body';

export type BodyField = [name: string, value: string];

const GZIP_START = Buffer.from([0x1f, 0x8b, 0x08]);
/** Deeper values are shown as `…`. */
const MAX_JSON_DEPTH = 100;

export interface Body {
  fields: BodyField[];
  /** The body's compression, and whether `fields` come from the decompressed content. */
  packing?: { name: string; isUnpacked: boolean };
}

export interface BodyHints {
  /** The browser omits uploaded files from the body that it reports. */
  sizeOfFile(name: string): number | undefined;
  /** A form submission does not declare its charset. */
  formCharset?: string;
}

function flattened(value: unknown, path: string, depth = 0): BodyField[] {
  if (!hasMembers(value)) return [[path, String(value)]];
  const entries = Object.entries(value);
  if (!entries.length) return [[path, Array.isArray(value) ? '[]' : '{}']];
  if (depth > MAX_JSON_DEPTH) return [[path, '…']];
  const pathOf = (key: string): string =>
    Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
  return entries.flatMap(([key, inner]) => flattened(inner, pathOf(key), depth + 1));
}

/** Replaces each field whose value is JSON with that JSON's members. */
export function withJsonOpened(
  fields: BodyField[],
  staysWhole: (field: BodyField) => boolean,
): BodyField[] {
  return fields.flatMap((field) => {
    const [name, value] = field;
    const json = name && LIKE_JSON.test(value) && !staysWhole(field) && parseJson(value);
    if (!json || !Object.keys(json).length) return [field];
    return withJsonOpened(flattened(json, name), staysWhole);
  });
}

/** Parses a query string or a form body. A part that is invalid in the charset stays encoded. */
export function urlEncodedFields(encoded: string, charset?: string): BodyField[] {
  const decoded = (part: string): string => {
    const latin1 = Buffer.from(part.replaceAll('+', ' '))
      .toString('latin1')
      .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    return decode(Buffer.from(latin1, 'latin1'), charset) ?? part;
  };
  return encoded
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name, ...rest] = pair.split('=');
      return [decoded(name), decoded(rest.join('='))];
    });
}

async function multipartFields(
  bytes: Buffer,
  type: string,
  { sizeOfFile, formCharset }: BodyHints,
): Promise<BodyField[] | undefined> {
  const parts = await parseMultipart((formCharset && decode(bytes, formCharset)) || bytes, type);
  return parts?.map(([name, value]) => {
    if (typeof value === 'string') return [name, value];
    const size = value.size || sizeOfFile(value.name);
    return [name, value.name && `${value.name} (${size ?? '?'} B)`];
  });
}

async function fieldsIn(
  bytes: Buffer,
  type: string,
  hints: BodyHints,
): Promise<BodyField[] | undefined> {
  const parts = MULTIPART.test(type) ? await multipartFields(bytes, type, hints) : undefined;
  if (parts) return parts;
  const charset = charsetIn(type) ?? hints.formCharset;
  const text = decode(bytes, charset);
  if (text === undefined) return undefined;
  const json = parseJson(text);
  if (json) return flattened(json, '');
  const isForm = URL_ENCODED.test(type) && !LIKE_JSON.test(text) && isUtf8(bytes);
  return isForm ? urlEncodedFields(bytes.toString(), charset) : [['', text]];
}

export async function readBody(
  { headers, body }: Pick<OutgoingRequest, 'headers' | 'body'>,
  hints: BodyHints,
): Promise<Body> {
  if (!body?.length) return { fields: [] };
  const type = headers['content-type'] ?? '';
  const isBareGzip = body.subarray(0, GZIP_START.length).equals(GZIP_START);
  const encoding = headers['content-encoding'] ?? (isBareGzip ? 'gzip' : undefined);
  const bytes = decompress(body, encoding);
  const fields = bytes && (await fieldsIn(bytes, type, hints));
  return {
    fields: fields ?? [['', `${type || 'binary'} (${(bytes ?? body).length} B)`]],
    packing: encoding && bytes !== body ? { name: encoding, isUnpacked: !!bytes } : undefined,
  };
}
