import { randomBytes } from 'node:crypto';
import { diskFailureIn, Failure } from '../shared/text/errors';
import { Layout } from '../shared/protocol/layout';
import { KEY_VARIABLE, seal, SEALED_REQUEST_FILE } from '../shared/secrets/sealed';
import {
  PROGRESS_MARK,
  RESULT_MARK,
  type SetupRequest,
  type SetupResult,
} from '../shared/protocol/setup';
import { shellWord } from '../shared/text/shell-word';
import type { Runtime } from './runtime';
import type { ExecuteResult } from './sandbox';
import { trustFor } from './trust';
import type { Files, Workspace } from './workspace';

export type SetupTask = Pick<SetupRequest, 'task' | 'workspace' | 'settings' | 'settingsId'>;

const SETUP_TIMEOUT = { timeoutMs: 30 * 60_000 };

const UPLOAD_MISSING = '::upload-missing::';

function resultIn({ output, exitCode }: ExecuteResult): SetupResult {
  const lines = output.split('\n');
  const resultLine = lines.findLast((line) => line.startsWith(RESULT_MARK));
  if (resultLine) return JSON.parse(resultLine.slice(RESULT_MARK.length)) as SetupResult;
  const lastLines = lines
    .filter((line) => line.trim() && !/^\s+at /.test(line))
    .slice(-3)
    .join(' ')
    .replaceAll(PROGRESS_MARK, '');
  const cause = `Set-up ended early (exit code ${exitCode}), and resumes on the next call. ${lastLines}`;
  throw diskFailureIn(output) ?? new Failure('INSTALL_FAILED', cause);
}

/** Uploads the set-up program with its request, and runs it. */
export async function runSetupProgram(
  workspace: Workspace,
  runtime: Runtime,
  task: SetupTask,
  onProgress: (line: string) => void,
): Promise<SetupResult> {
  // Uploads are not atomic, so each goes to its own folder, from which set-up copies the files.
  const staging = `${new Layout(workspace.uploadDirectory).root}/incoming/${randomBytes(6).toString('hex')}`;
  const trust = await trustFor(task.settings, workspace.sandbox);
  const { sealed, key } = seal({ ...task, runtimeId: runtime.id, trust } satisfies SetupRequest);
  const files: Files = [
    [`${staging}/.gitignore`, Buffer.from('*\n')],
    // Base64, because some backends decode an upload as text.
    [`${staging}/${SEALED_REQUEST_FILE}`, Buffer.from(sealed.toString('base64'))],
    ...runtime.files.map(([name, content]): Files[number] => [
      `${staging}/runtime/${name}`,
      content,
    ]),
  ];

  const { sandbox } = workspace;
  const script = shellWord(`${staging}/runtime/setup.sh`);
  const command = `if [ -f ${script} ]; then ${KEY_VARIABLE}=${key} sh ${script}; else echo ${UPLOAD_MISSING}; fi`;
  const onLine = (line: string): void => {
    if (line.startsWith(PROGRESS_MARK)) onProgress(line.slice(PROGRESS_MARK.length).trim());
  };
  const execute = async (): Promise<ExecuteResult> =>
    sandbox.streamExecute
      ? sandbox.streamExecute(command, onLine, SETUP_TIMEOUT)
      : sandbox.execute(command, SETUP_TIMEOUT);

  await workspace.upload(files);
  if (!sandbox.streamExecute)
    onProgress('Preparing the browser; the first time can take a few minutes');
  const result = await execute();
  if (!result.output.includes(UPLOAD_MISSING)) return resultIn(result);
  // Some backends resolve an upload's relative path against `/`, so write the files again by shell.
  await workspace.writeThroughShell(files);
  return resultIn(await execute());
}
