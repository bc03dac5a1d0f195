/** Unzips a workbook within our size limits, which are far below those of the parsing library. */
import { unzipSync, zipSync } from 'fflate';
import { assertUnpackedSize, assertWithinLimits } from './limits';

const UNUSED_PART = /^xl\/(media|embeddings|pivotCache)\//;
const SHEET_PART = /worksheets\/[^/]+\.xml$/i;
/** The end of a row that has a value. A cell with only a style is a self-closing tag. */
const FILLED_ROW_END = /<\/c>(?:<c [^<>]*\/>)*<\/row>/g;

export interface Unpacked {
  /** The same workbook, with no compression. */
  zip: Uint8Array;
  requestsRecalculation: boolean;
}

function asciiOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

/** The uncompressed size that the zip declares for each file. Nothing is decompressed. */
export function sizesIn(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  unzipSync(zip, {
    filter({ name, originalSize }) {
      sizes.set(name, originalSize);
      return false;
    },
  });
  return sizes;
}

export function unpack(zip: Uint8Array): Unpacked {
  const used = [...sizesIn(zip)].filter(([name]) => !UNUSED_PART.test(name));
  assertUnpackedSize(used.reduce((sum, [, size]) => sum + size, 0));
  // No part is decompressed beyond its declared size.
  const parts = unzipSync(zip, { filter: ({ name }) => !UNUSED_PART.test(name) });
  for (const [name, part] of Object.entries(parts))
    if (SHEET_PART.test(name))
      assertWithinLimits(asciiOf(part).match(FILLED_ROW_END)?.length ?? 0, 1);
  return {
    zip: zipSync(parts, { level: 0 }),
    requestsRecalculation: /fullCalcOnLoad="(1|true)"/.test(asciiOf(parts['xl/workbook.xml'])),
  };
}
