import { zipSync } from 'fflate';

/** A zip file with one executable in it. */
export function zipOf(path: string, content: string) {
  return Buffer.from(
    zipSync({ [path]: [new Uint8Array(Buffer.from(content)), { os: 3, attrs: 0o100755 << 16 }] }),
  );
}
