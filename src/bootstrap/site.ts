import { posix } from 'node:path';
import { diskFailure, Failure } from '../contract/errors';
import { Layout, shellWord, workspaceOf } from '../contract/layout';
import type { Sandbox } from './sandbox';

export type Files = [path: string, content: Uint8Array][];

/** A multiple of three, whose base64 fits in one command line. */
const CHUNK_BYTES = 90_000;

/** A sandbox, and the directory that it works in. */
export class Site {
  readonly layout: Layout;

  constructor(
    readonly sandbox: Sandbox,
    readonly workingDirectory: string,
  ) {
    this.layout = new Layout(workspaceOf(workingDirectory));
  }

  /** Uploads in one round trip. Backends take uploads only inside the working directory, so other paths go through the shell. */
  async write(files: Files): Promise<void> {
    const relative = files.map(([path, content]): Files[number] => [posix.relative(this.workingDirectory, path), content]);
    if (!this.sandbox.uploadFiles || relative.some(([path]) => path.startsWith('../'))) return this.writeThroughShell(files);
    const results = await this.sandbox.uploadFiles(relative);
    // An upload's error is one of four words. The shell either succeeds or gives the real cause.
    if (results.some(({ error }) => error)) await this.writeThroughShell(files);
  }

  /** Unlike an upload, it can leave a user's own .gitignore alone. */
  async writeThroughShell(files: Files): Promise<void> {
    const scripts = [''];
    for (const [path, content] of files) {
      for (let offset = 0; offset === 0 || offset < content.length; offset += CHUNK_BYTES) {
        const chunk = Buffer.from(content.subarray(offset, offset + CHUNK_BYTES)).toString('base64');
        const unlessPresent = path.endsWith('/.gitignore') ? `[ -e ${shellWord(path)} ] || ` : '';
        const step = `mkdir -p ${shellWord(posix.dirname(path))}; ${unlessPresent}printf %s '${chunk}' | base64 -d ${offset ? '>>' : '>'} ${shellWord(path)}\n`;
        if (scripts[scripts.length - 1].length + step.length > 128_000) scripts.push('');
        scripts[scripts.length - 1] += step;
      }
    }
    for (const script of scripts) {
      const { exitCode, output } = await this.sandbox.execute(`set -e\n${script}`);
      if (exitCode !== 0)
        throw (
          diskFailure(output.replace('Permission denied', 'EACCES, permission denied')) ??
          new Failure('INSTALL_FAILED', `Cannot write in the sandbox: ${output.trim()}`)
        );
    }
  }
}
