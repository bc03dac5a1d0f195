import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { diskFailureIn, Failure } from '../shared/text/errors';
import { Layout, workspaceOf } from '../shared/protocol/layout';
import { shellWord } from '../shared/text/shell-word';
import type { Sandbox } from './sandbox';

export type Files = [path: string, content: Uint8Array][];

/** Below the smallest known limit on a command's length: Modal's 65,536 characters. */
const MAX_SCRIPT_CHARS = 62_000;
/**
 * A multiple of three, so that its base64 has no padding, and small enough to fit in one script.
 */
const CHUNK_BYTES = 45_000;

/**
 * Shell commands that write a file atomically, since a parallel call may be reading it. An existing
 * .gitignore is the user's, and is kept.
 */
function stepsToWrite(path: string, content: Uint8Array): string[] {
  const [file, temporary] = [path, `${path}.${randomBytes(4).toString('hex')}.tmp`].map(shellWord);
  const chunks = Array.from({ length: Math.ceil(content.length / CHUNK_BYTES) }, (_, index) =>
    Buffer.from(content.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES)),
  );
  const move = `mv -f ${temporary} ${file}`;
  return [
    `mkdir -p ${shellWord(posix.dirname(path))}; : > ${temporary}`,
    ...chunks.map((chunk) => `printf %s '${chunk.toString('base64')}' | base64 -d >> ${temporary}`),
    path.endsWith('/.gitignore')
      ? `if [ -e ${file} ]; then rm ${temporary}; else ${move}; fi`
      : move,
  ];
}

/** A sandbox, and the directory in it where our files go. */
export class Workspace {
  /** This sandbox's equivalent of `/workspace`. */
  readonly path: string;
  readonly layout: Layout;

  constructor(
    readonly sandbox: Sandbox,
    readonly workingDirectory: string,
    /** A folder below the working directory, for when that is itself unsuitable, as `/` is. */
    readonly uploadDirectory = workingDirectory,
  ) {
    this.path = workspaceOf(uploadDirectory);
    this.layout = new Layout(this.path);
  }

  /**
   * One round trip if the backend supports uploads. The paths must be inside the working directory.
   */
  async upload(files: Files): Promise<void> {
    const relative = files.map(([path, content]): Files[number] => [
      posix.relative(this.workingDirectory, path),
      content,
    ]);
    if (!this.sandbox.uploadFiles) return this.writeThroughShell(files);
    const results = await this.sandbox.uploadFiles(relative);
    // An upload fails with one of four vague codes. The shell either succeeds or gives the real
    // cause.
    if (results.some(({ error }) => error)) await this.writeThroughShell(files);
  }

  /** Unlike an upload, this can write to any path, and keeps an existing .gitignore. */
  async writeThroughShell(files: Files): Promise<void> {
    const scripts = [''];
    for (const step of files.flatMap(([path, content]) => stepsToWrite(path, content))) {
      if (scripts[scripts.length - 1].length + step.length > MAX_SCRIPT_CHARS) scripts.push('');
      scripts[scripts.length - 1] += `${step}\n`;
    }
    for (const script of scripts) {
      const { exitCode, output } = await this.sandbox.execute(`set -e\n${script}`);
      if (exitCode !== 0)
        throw (
          diskFailureIn(output.replace('Permission denied', 'EACCES, permission denied')) ??
          new Failure('INSTALL_FAILED', `Cannot write in the sandbox: ${output.trim()}`)
        );
    }
  }
}
