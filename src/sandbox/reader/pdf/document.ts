import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { once } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Pdf, PdfPage } from '../../session/reader-protocol';
import { readPage } from './page';
import { TableList } from './table-list';

const MAX_PAGES = 2_000;

/** pdf.js's CMap files, as packed by scripts/build.mjs. */
const characterMaps = once(() => {
  const packed = Buffer.from(readFileSync(join(__dirname, 'pdf-encodings.txt'), 'utf8'), 'base64');
  return unzipSync(brotliDecompressSync(packed));
});

/**
 * Supplies the standard CMaps that Chinese, Japanese and Korean PDFs often name but do not embed.
 */
class Encodings {
  async fetch({ name }: { name: string }): Promise<{ cMapData: Uint8Array; isCompressed: true }> {
    const cMapData = characterMaps()[`${name}.bcmap`];
    if (!cMapData) throw new Error(`Unknown encoding ${name}`);
    return { cMapData, isCompressed: true };
  }
}

async function open(bytes: Buffer, password: string | undefined): Promise<PDFDocumentProxy> {
  try {
    return await getDocument({
      data: new Uint8Array(bytes),
      password,
      verbosity: 0,
      isEvalSupported: false,
      CMapReaderFactory: Encodings,
      // Exposes whether a font has a map to Unicode.
      fontExtraProperties: true,
      // Skip decoding images.
      maxImageSize: 0,
    }).promise;
  } catch (error) {
    if ((error as Error).name !== 'PasswordException') throw error;
    const cause = password === undefined ? text`It is locked.` : text`The password is wrong.`;
    throw new AgentError(
      text`${cause} Give its password with --password=<text>, or a secret's name with --secret=<name>.`,
    );
  }
}

export async function readPdf(bytes: Buffer, password: string | undefined): Promise<Pdf> {
  const document = await open(bytes, password);
  if (document.numPages > MAX_PAGES)
    throw new AgentError(text`It has over ${MAX_PAGES} pages. Export it in parts.`);
  const list = new TableList();
  const pages: PdfPage[] = [];
  for (let number = 1; number <= document.numPages; number++) {
    const page = await document.getPage(number);
    pages.push(await readPage(page, list));
    page.cleanup();
  }
  return { pages, tables: list.tables };
}
