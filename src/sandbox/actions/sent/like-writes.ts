/** Compares writes that do the same thing to different records. No I/O. */
import type { BodyField } from '../../browser/network/body-fields';

export interface ComparedWrite {
  method: string;
  url: string;
  /** Its body's and its query's. */
  fields: BodyField[];
}

/** A segment of a path that has a digit is taken for a record's id. */
function shapeOfPath(url: string): string[] {
  const segments = new URL(url).pathname.split('/');
  return segments.map((segment) => (/\d/.test(segment.replace(/%\w\w/g, '')) ? '*' : segment));
}

/**
 * The same for like writes: those with one method and site, one path but for ids, and the same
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

/** The writes must have one shape. */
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
