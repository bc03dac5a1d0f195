import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { diskFailureIn, Failure } from '../shared/text/errors';
import { Layout, workspaceOf } from '../shared/protocol/layout';
import { shellWord } from '../shared/text/shell-word';
import type { Sandbox } from './sandbox';

export type Files = [path: string, content: Uint8Array][];

/** Modal takes 65,536 characters in one command, the least of the backends that we know. */
const MAX_SCRIPT_CHARS = 62_000;
/** A multiple of three, whose base64 fits in one script. */
const CHUNK_BYTES = 45_000;

/** The file appears by rename, since a parallel call may be reading it. A .gitignore that exists is the user's. */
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

/** A sandbox, and the place in it where our files go. */
export class Workspace {
  /** The directory that stands for `/workspace`. */
  readonly path: string;
  readonly layout: Layout;

  constructor(
    readonly sandbox: Sandbox,
    readonly workingDirectory: string,
    /** A folder in the working directory, where that is itself no place for our files. */
    readonly uploadDirectory = workingDirectory,
  ) {
    this.path = workspaceOf(uploadDirectory);
    this.layout = new Layout(this.path);
  }

  /** One round trip, where the backend takes uploads. It takes them only inside the working directory. */
  async upload(files: Files): Promise<void> {
    const relative = files.map(([path, content]): Files[number] => [
      posix.relative(this.workingDirectory, path),
      content,
    ]);
    if (!this.sandbox.uploadFiles) return this.writeThroughShell(files);
    const results = await this.sandbox.uploadFiles(relative);
    // An upload's error is one of four words. The shell either succeeds or gives the real cause.
    if (results.some(({ error }) => error)) await this.writeThroughShell(files);
  }

  /** Unlike an upload, it reaches any path, and can leave a user's own .gitignore alone. */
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
