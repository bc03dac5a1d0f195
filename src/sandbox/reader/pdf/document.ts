import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';

const missing = new Set<string>();

/** A Chinese, Japanese or Korean PDF often names a standard encoding, and does not carry it. */
class Encodings {
  async fetch({ name }: { name: string }): Promise<{ cMapData: Uint8Array; isCompressed: true }> {
    const all: Record<string, string> = JSON.parse(
      readFileSync(join(__dirname, 'pdf-encodings.json'), 'utf8'),
    );
    const encoding = all[`${name}.bcmap`];
    if (!encoding) missing.add(name);
    const cMapData = new Uint8Array(Buffer.from(encoding, 'base64'));
    return { cMapData, isCompressed: true };
  }
}

/** Fonts give some Chinese characters as the radicals that look like them, which no search would find. */
function withoutRadicals(words: string): string {
  return words.replace(/[\u2f00-\u2fd5]/g, (radical) => radical.normalize('NFKC'));
}

export async function pagesOf(path: string): Promise<string[]> {
  const data = new Uint8Array(readFileSync(path));
  const document = await getDocument({
    data,
    verbosity: 0,
    isEvalSupported: false,
    CMapReaderFactory: Encodings,
  }).promise;
  const pages: string[] = [];
  for (let number = 1; number <= document.numPages; number++) {
    const { items } = await (await document.getPage(number)).getTextContent();
    const runs = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''));
    pages.push(withoutRadicals(runs.join('')));
  }
  if (missing.size) throw new Error(`Its text is in a rare encoding, ${[...missing].join()}.`);
  return pages;
}
