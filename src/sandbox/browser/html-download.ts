/** Detects a download that is really a web page, as when the session has expired. */
import { closeSync, openSync, readSync } from 'node:fs';
import { extname } from 'node:path';
import { quoted, text, type Wording } from '../../shared/text/text';

const SNIFFED_BYTES = 64 * 1024;
const HTML_START =
  /^\s*(<\?xml[^>]*>\s*|<!--[^]*?-->\s*){0,5}<(!doctype html|html|head|body|title|meta|script|form|h1|div)[\s>]/i;
const MAY_BE_HTML = /^(\.([sx]?html?|mht(ml)?|vue|svelte|md|tpl|jsp|php))?$/i;
/** Many back offices export an HTML table with these extensions, and Office opens it. */
const OFFICE_FILE = /^\.(xls|doc)$/i;

function startOf(file: string): string {
  const buffer = Buffer.alloc(SNIFFED_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    return new TextDecoder().decode(buffer.subarray(0, readSync(descriptor, buffer)));
  } finally {
    closeSync(descriptor);
  }
}

/** Returns undefined if the file may be what its name says. */
export function htmlProblemOf(file: string, name: string): Wording | undefined {
  const start = startOf(file);
  if (!HTML_START.test(start)) return undefined;
  const asksForPassword = /<input[^<>]*type=["']?password/i.test(start);
  const extension = extname(name);
  const isOfficeFile = OFFICE_FILE.test(extension) && /<table|schemas-microsoft-com/i.test(start);
  if (!asksForPassword && (MAY_BE_HTML.test(extension) || isOfficeFile)) return undefined;

  const title = /<title[^<>]*>([^<]+)/i.exec(start)?.[1].trim();
  const titled = title ? text`, titled ${quoted(title, { maxChars: 80 })}` : text``;
  const shownName = quoted(name, { maxChars: 100 });
  return asksForPassword
    ? text`The download ${shownName} is really a sign-in page${titled}. Sign in, then download it again.`
    : text`The download ${shownName} is really an HTML page${titled}. The session may have ended, or the export failed. Check the page, then download it again.`;
}
