import { existsSync } from 'node:fs';
import { maskOf } from '../../shared/secrets/credentials';
import type { Mask } from '../../shared/secrets/mask';
import { AgentError } from '../../shared/text/errors';
import { withoutLookalikes } from '../../shared/text/print';
import { own, text, word } from '../../shared/text/text';
import { secretNamed } from '../actions/fields/secrets';
import { printPdf, printPdfTable } from '../actions/files/print-pdf';
import { printSheet } from '../actions/files/print-sheet';
import type { Printout } from '../actions/files/print-table';
import { readFile } from '../actions/files/read-file';
import { printedOrSaved } from '../actions/reading/saved-text';
import { type FlagValues, integerFlag, stringFlag } from '../command/declaration';
import { done } from '../command/outcome';
import type { FileContent } from '../session/reader-protocol';
import { BYTE_ORDER_MARK } from '../session/wire';
import { defineVerb } from './define';

export const FILE_FLAGS = {
  sheet: stringFlag("a workbook's sheet"),
  table: integerFlag('which table of a PDF'),
  password: stringFlag("a locked PDF's password"),
  secret: stringFlag('a secret that holds it'),
};

type Flags = FlagValues<typeof FILE_FLAGS> & { csv?: boolean; save?: string };

/** Flags that are refused for a file. `--all` is harmless, since a file is always read whole. */
const PAGE_FLAGS = ['outline', 'links', 'next', 'limit', 'more'];

/** A leading `//` is an XPath, not a file path. */
const PATH = /^\.{0,2}\/(?!\/)/;
/** Excludes .txt and .doc, since `div.txt` is a common selector. */
const FILE_NAME = /^[^=]*\.(pdf|xls[xmb]?|ods|[ct]sv|docx|pptx|odt|ofd|rtf|zip|rar|png|jpe?g)$/i;

export function namesFile(target: string): boolean {
  return PATH.test(target) || FILE_NAME.test(target);
}

function printoutOf(content: FileContent, path: string, flags: Flags, mask: Mask): Printout {
  if (content.kind === 'sheet') {
    if (flags.table !== undefined)
      throw new AgentError(text`--table is for a PDF. For a workbook, use --sheet.`);
    return printSheet(content.sheet, flags.csv === true, mask);
  }
  if (flags.sheet !== undefined)
    throw new AgentError(text`--sheet is for a workbook. For a PDF, use --csv --table=<number>.`);
  if (flags.csv) return printPdfTable(content.pdf, path, flags.table, mask);
  if (flags.table !== undefined) throw new AgentError(text`Give --table together with --csv.`);
  return printPdf(content.pdf, path, mask);
}

/** `read <file>`, which needs no browser. */
export const readFileVerb = defineVerb({
  name: 'read',
  needsTab: false,

  async launch({ request, deployment, caller }) {
    const [name] = request.args;
    const flags: Flags = request.flags;
    const pageFlag = PAGE_FLAGS.find((flag) => request.flags[flag] !== undefined);
    if (pageFlag)
      throw new AgentError(text`--${own(pageFlag)} is for a page. Leave it out for a file.`);
    if (!existsSync(name) && !PATH.test(name))
      throw new AgentError(
        text`There is no file ${name}. Give the path that a result printed, or for an element, write: ${word(`css=${name}`)}`,
      );
    const { settings } = deployment;
    const password = flags.secret ? secretNamed(settings, flags.secret).value : flags.password;
    const origin = { deployment, caller, cwd: process.cwd() };
    const { path, content } = await readFile(origin, name, { sheet: flags.sheet, password });

    const printout = printoutOf(content, path, flags, maskOf(settings));
    const mayBeFile = flags.save !== undefined || request.format !== 'json';
    const needsMark = flags.csv && mayBeFile && /\P{ASCII}/u.test(printout.content);
    const whole = (needsMark ? BYTE_ORDER_MARK : '') + withoutLookalikes(printout.content);
    const section = printedOrSaved(origin, flags.save, { ...printout, content: whole });
    return { ...done(section), notes: printout.notes };
  },
});
