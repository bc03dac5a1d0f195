/** A program that prints the content of a PDF, a workbook or a CSV, as one line of JSON. */
import { AgentError, messageOf } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { READER_REQUEST, type ReaderAnswer, type ReaderRequest } from '../session/reader-protocol';
import { contentOf } from './content';

async function answerTo(request: ReaderRequest): Promise<ReaderAnswer> {
  try {
    return await contentOf(request);
  } catch (error) {
    const cause =
      error instanceof AgentError
        ? error.text
        : text`It may be damaged or incomplete, so download it again. The cause: ${messageOf(error)}`;
    return { kind: 'error', message: cause.parts };
  }
}

void answerTo(JSON.parse(process.env[READER_REQUEST] as string)).then((answer) =>
  // A library may have printed a warning, so put the answer on its own line.
  process.stdout.write(`\n${JSON.stringify(answer)}`, () => process.exit(0)),
);
