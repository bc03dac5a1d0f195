/** A request's body as a person can read it. */
import { isUtf8 } from 'node:buffer';
import { isLosslessNumber, parse } from 'lossless-json';

export type BodyField = [name: string, value: string];

const MAX_PARSED_BYTES = 20 * 1024 * 1024;

function flattened(value: unknown, path: string): BodyField[] {
  if (typeof value !== 'object' || value === null || isLosslessNumber(value))
    return [[path, String(value)]];
  const entries = Object.entries(value);
  if (!entries.length) return [[path, Array.isArray(value) ? '[]' : '{}']];
  const pathOf = (key: string): string =>
    Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
  return entries.flatMap(([key, inner]) => flattened(inner, pathOf(key)));
}

async function formFields(
  body: Buffer,
  type: string,
  sizeOfFile: (name: string) => number | undefined,
): Promise<BodyField[]> {
  const form = await new Response(body, { headers: { 'content-type': type } }).formData();
  const fields: BodyField[] = [];
  form.forEach((value, name) => {
    if (typeof value === 'string') return void fields.push([name, value]);
    const size = value.size || sizeOfFile(value.name);
    fields.push([name, value.name && `${value.name} (${size ?? '?'} B)`]);
  });
  return fields;
}

/** The browser leaves the files of a form out of `body`, so their sizes come from `sizeOfFile`. */
export async function bodyFieldsOf(
  body: Buffer,
  type: string,
  sizeOfFile: (name: string) => number | undefined,
): Promise<BodyField[]> {
  if (!body.length) return [];
  const asBytes: BodyField[] = [['', `${type || 'binary'} (${body.length} B)`]];
  if (body.length > MAX_PARSED_BYTES) return asBytes;
  const words = body.toString();
  const isText = isUtf8(body);
  try {
    // A parser would drop a key that sets an object's prototype.
    if (isText && /^\s*[[{]/.test(words) && !/__proto__|\\u005f/i.test(words))
      return flattened(parse(words), '');
    if (/^(multipart\/form-data|application\/x-www-form-urlencoded)/i.test(type))
      return await formFields(body, type, sizeOfFile);
  } catch {
    // It is shown as it is.
  }
  return isText ? [['', words]] : asBytes;
}
