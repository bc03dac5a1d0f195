/** Compares writes that do the same thing to different records. No I/O. */
import type { BodyField } from '../../browser/network/body-fields';

export interface ComparedWrite {
  method: string;
  url: string;
  /** The fields of the body and of the query. */
  fields: BodyField[];
}

/** A path segment with a digit is treated as a record's id. */
function shapeOfPath(url: string): string[] {
  const segments = new URL(url).pathname.split('/');
  return segments.map((segment) => (/\d/.test(segment.replace(/%\w\w/g, '')) ? '*' : segment));
}

/**
 * A key that similar writes share: the same method, origin and path apart from ids, and the same
 * fields in the same order. Any value may differ, even one that names the operation.
 */
export function shapeOf({ method, url, fields }: ComparedWrite): string {
  const names = fields.map(([name]) => name);
  return JSON.stringify([method, new URL(url).origin, shapeOfPath(url), names]);
}

export interface Differences {
  /** Their path, with a `*` for each segment in which they differ. */
  path: string;
  pathsDiffer: boolean;
  /** The indexes of the fields whose values differ. */
  fields: number[];
}

/** The writes must have the same shape. */
export function differencesAmong(writes: ComparedWrite[]): Differences {
  const paths = writes.map(({ url }) => new URL(url).pathname.split('/'));
  const isShared = paths[0].map((segment, index) => paths.every((path) => path[index] === segment));
  return {
    path: paths[0].map((segment, index) => (isShared[index] ? segment : '*')).join('/'),
    pathsDiffer: isShared.includes(false),
    fields: writes[0].fields.flatMap(([, value], index) =>
      writes.every(({ fields }) => fields[index][1] === value) ? [] : index,
    ),
  };
}
