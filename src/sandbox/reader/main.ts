/** A program that prints the content of a PDF, a workbook or a CSV, as one line of JSON. */
import { readFileSync } from 'node:fs';
import { AgentError, messageOf } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { READER_REQUEST, type ReaderAnswer, type ReaderRequest } from '../session/reader-protocol';
import { pagesOf } from './pdf/document';
import { csvSheet } from './sheets/csv';
import { decode } from './sheets/decode';

async function answerTo({ path }: ReaderRequest): Promise<ReaderAnswer> {
  try {
    if (/\.pdf$/i.test(path)) return { kind: 'pdf', pages: await pagesOf(path) };
    return { kind: 'sheet', sheet: csvSheet(decode(readFileSync(path), path)) };
  } catch (error) {
    const cause = error instanceof AgentError ? error.text : text`${messageOf(error)}`;
    return { kind: 'error', message: cause.parts };
  }
}

void answerTo(JSON.parse(process.env[READER_REQUEST] as string)).then((answer) =>
  // A library may have printed a warning, so the answer has a line of its own.
  process.stdout.write(`\n${JSON.stringify(answer)}`, () => process.exit(0)),
);
