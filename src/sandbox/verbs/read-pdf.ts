import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { maskOf } from '../../shared/secrets/credentials';
import { AgentError } from '../../shared/text/errors';
import { print, withoutLookalikes } from '../../shared/text/print';
import { block, own, text, word } from '../../shared/text/text';
import { SavedText } from '../actions/reading/saved-text';
import { done, resultSection } from '../command/outcome';
import { deadlineMs } from '../system/deadlines';
import { run } from '../system/run';
import { defineVerb } from './define';

const MAX_BYTES = 100 * 1024 * 1024;
const MAX_HEAP_MB = 1_024;

/** `read <file>.pdf`. It needs no browser. The file is a stranger's, so a program of its own reads it. */
export const readPdf = defineVerb({
  name: 'read',
  needsTab: false,

  async launch({ request, deployment, caller }) {
    const path = resolve(request.args[0]);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile())
      throw new AgentError(
        text`There is no file ${path}. Give the path that a result printed, or for an element, write: ${word(`css=${request.args[0]}`)}`,
      );
    if (stats.size > MAX_BYTES)
      throw new AgentError(
        text`${path} is over ${MAX_BYTES / 1024 / 1024} MB, so it was not read.`,
      );
    const program = [
      `--max-old-space-size=${MAX_HEAP_MB}`,
      join(deployment.runtimeDir, 'pdf.cjs'),
      path,
    ];
    const { exitCode, output } = await run(process.execPath, program, {
      timeoutMs: deadlineMs('COMMAND'),
    });
    const answer =
      exitCode === 0
        ? (JSON.parse(output.slice(output.lastIndexOf('\n') + 1)) as {
            pages?: string[];
            problem?: string;
          })
        : {};
    if (!answer.pages)
      throw new AgentError(
        text`${path} could not be read as a PDF: ${answer.problem ?? 'it needs too much time or memory'}`,
      );

    const { pages } = answer;
    const blank = pages.flatMap((words, index) => (words.trim() ? [] : [index + 1]));
    const body = pages.map((words, index) =>
      pages.length > 1 ? `[page ${index + 1} of ${pages.length}]\n${words}` : words,
    );
    const notes = blank.length
      ? [
          text`These pages have no text, and may be scans: ${own(blank.slice(0, 20).join(', '))}. To hand the file over, run: playwright-cli share ${word(path)}`,
        ]
      : [];
    const content = block(withoutLookalikes(body.join('\n\n')));
    const { save } = request.flags;
    if (typeof save !== 'string') return { ...done(resultSection(content)), notes };
    const file = new SavedText({ deployment, caller, cwd: process.cwd() }, save, 'txt');
    file.append(print(content, { mask: maskOf(deployment.settings), exact: true }));
    return { ...done(file.describe()), notes };
  },
});
