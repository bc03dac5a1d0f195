/** Picks a parser by the file's content, since exports often have the wrong extension. */
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileTypeFromBuffer } from 'file-type';
import sniffEncoding from 'html-encoding-sniffer';
import { AgentError } from '../../shared/text/errors';
import { text, type Wording } from '../../shared/text/text';
import type { FileContent, ReaderRequest, Sheet } from '../session/reader-protocol';
import { readPdf } from './pdf/document';
import { csvSheet } from './sheets/csv';
import { decode } from './sheets/decode';
import { htmlSheet } from './sheets/html';
import { sizesIn } from './sheets/unpack';
import { workbookSheet } from './sheets/workbook';

/** A PDF may have other bytes before its header. */
const PDF_HEADER_BYTES = 1024;
const ZIP_SIGNATURE = '504b0304';
const CSV_EXTENSIONS = ['', '.csv', '.tsv', '.txt', '.tab', '.dat'];
const WORKBOOK_EXTENSIONS = ['.xls', '.xlsx'];

function unsupportedKind(kind: Wording): AgentError {
  return new AgentError(
    text`It is ${kind}. Only PDFs, CSV files, .xlsx workbooks and HTML tables can be read. Export it as one of those, or hand it over with: playwright-cli share <file>`,
  );
}

/** Identifies an OLE compound file by the names of its streams, which are stored as UTF-16. */
function olderOfficeKind(bytes: Buffer): Wording {
  const hasStream = (name: string): boolean => bytes.includes(`${name}\0`, 0, 'utf16le');
  if (hasStream('EncryptedPackage')) return text`an Office file that is locked with a password`;
  if (hasStream('WordDocument')) return text`a Word 97-2003 document (.doc)`;
  if (hasStream('Workbook')) return text`an Excel 97-2003 workbook (binary .xls)`;
  return text`an older Office file`;
}

function textSheet(bytes: Buffer, { path, sheet: sheetName }: ReaderRequest): Sheet {
  const extension = extname(path).toLowerCase();
  const content = decode(bytes, path, sniffEncoding(bytes, { defaultEncoding: 'UTF-8' }));
  const start = content.slice(0, 2000).trimStart();
  if (!start) throw new AgentError(text`It is empty. Download it again.`);
  if (/^<\?xml[^]*<(\w+:)?Workbook\b/.test(start))
    throw unsupportedKind(text`an Excel 2003 XML workbook`);
  if (sheetName !== undefined) throw new AgentError(text`It has no sheets. Leave out --sheet.`);
  if (/^<[a-z!?]/i.test(start)) {
    if (extension !== '.pdf' && /<table\b/i.test(content)) return htmlSheet(content);
    throw unsupportedKind(text`an HTML or XML page, such as a login page or an error page`);
  }
  if (/^(\{\s*"|\[\s*[{["])/.test(start)) throw unsupportedKind(text`JSON`);
  if (/^MIME-Version:/i.test(start)) throw unsupportedKind(text`a web archive or an e-mail (MIME)`);
  if (CSV_EXTENSIONS.includes(extension)) return csvSheet(content);
  const sheet = WORKBOOK_EXTENSIONS.includes(extension) ? csvSheet(content) : undefined;
  if (sheet && sheet.rows[0]?.cells.length > 1) return sheet;
  throw unsupportedKind(text`plain text, with the extension ${extension}`);
}

export async function contentOf(request: ReaderRequest): Promise<FileContent> {
  const bytes = readFileSync(request.path);
  // The byte-order mark of UTF-16 looks like the start of MPEG audio.
  const isUnicodeText = /^(fffe|feff|efbbbf)/.test(bytes.toString('hex', 0, 3));
  const type = isUnicodeText ? undefined : await fileTypeFromBuffer(bytes);
  if (bytes.toString('hex', 0, 4) === ZIP_SIGNATURE) {
    const parts = sizesIn(bytes);
    if (parts.has('xl/workbook.xml'))
      return { kind: 'sheet', sheet: await workbookSheet(bytes, request.sheet) };
    if (parts.has('xl/workbook.bin')) throw unsupportedKind(text`a binary workbook (.xlsb)`);
  } else if (type?.ext === 'cfb') throw unsupportedKind(olderOfficeKind(bytes));
  else if (bytes.subarray(0, PDF_HEADER_BYTES).includes('%PDF-'))
    return { kind: 'pdf', pdf: await readPdf(bytes, request.password) };
  // Text can match a short signature: a CSV that starts with "BMI" is not a bitmap ("BM").
  const isBinary = !isUnicodeText && bytes.subarray(0, 4096).includes(0);
  if (type && (isBinary || type.ext === 'rtf'))
    throw unsupportedKind(text`a .${type.ext} file (${type.mime})`);
  return { kind: 'sheet', sheet: textSheet(bytes, request) };
}
