/** Files are untrusted, so a separate process parses them, with time and memory limits. */
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AgentError } from '../../../shared/text/errors';
import { text, Wording } from '../../../shared/text/text';
import {
  type FileContent,
  READER_REQUEST,
  type ReaderAnswer,
  type ReaderRequest,
} from '../../session/reader-protocol';
import { deadlineMs } from '../../system/deadlines';
import { run } from '../../system/run';
import type { Call } from '../call';

const MAX_FILE_MB = 100;
const MAX_HEAP_MB = 1_024;

export async function readFile(
  { deployment, cwd }: Pick<Call, 'deployment' | 'cwd'>,
  name: string,
  options: Omit<ReaderRequest, 'path'> = {},
): Promise<{ path: string; content: FileContent }> {
  const path = resolve(cwd, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new AgentError(text`There is no file ${path}. Give the path that a result printed.`);
  const failure = (cause: Wording): AgentError =>
    new AgentError(text`${path} was not read. ${cause}`);
  if (stats.size > MAX_FILE_MB * 1024 * 1024)
    throw failure(text`It is over ${MAX_FILE_MB} MB. Export it in parts.`);

  const program = join(deployment.runtimeDir, 'reader.cjs');
  const { exitCode, output } = await run(
    process.execPath,
    [`--max-old-space-size=${MAX_HEAP_MB}`, program],
    {
      timeoutMs: deadlineMs('COMMAND'),
      env: { [READER_REQUEST]: JSON.stringify({ path, ...options }) },
    },
  );
  if (exitCode !== 0) throw failure(text`It needs too much time or memory. Export it in parts.`);
  const answer: ReaderAnswer = JSON.parse(output.slice(output.lastIndexOf('\n') + 1));
  if (answer.kind === 'error') throw failure(new Wording(answer.message));
  return { path, content: answer };
}
