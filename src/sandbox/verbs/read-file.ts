import { maskOf } from '../../shared/secrets/credentials';
import { print, withoutLookalikes } from '../../shared/text/print';
import { block, own, text, word } from '../../shared/text/text';
import { readFile } from '../actions/files/read-file';
import { SavedText } from '../actions/reading/saved-text';
import { done, resultSection } from '../command/outcome';
import { defineVerb } from './define';

/** `read <file>.pdf`. It needs no browser. The file is a stranger's, so a program of its own reads it. */
export const readPdf = defineVerb({
  name: 'read',
  needsTab: false,

  async launch({ request, deployment, caller }) {
    const { path, content: answer } = await readFile(
      { deployment, cwd: process.cwd() },
      request.args[0],
    );
    const pages = answer.kind === 'pdf' ? answer.pages : [];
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
