import { shellWord } from '../shared/text/shell-word';
import type { Sandbox } from './sandbox';

/** Small enough that its base64 fits in a typical backend's output limit. */
const BYTES_PER_READ = 720_000;

/**
 * Reads a file through the shell. Backends truncate output at different lengths, so each read
 * resumes where the last one ended.
 */
export async function fetchFile(sandbox: Sandbox, path: string, maxBytes: number): Promise<Buffer> {
  const file = shellWord(path);
  const parts: Buffer[] = [];
  let received = 0;
  for (;;) {
    const { output } = await sandbox.execute(
      `wc -c <${file} && tail -c +${received + 1} ${file} 2>/dev/null | head -c ${BYTES_PER_READ} | base64 | tr -d '\\n'`,
    );
    const [, size, encoded = ''] = /^\s*(\d+)\n([\w+/=]+)/.exec(output) ?? [];
    const part = Buffer.from(encoded.slice(0, encoded.length - (encoded.length % 4)), 'base64');
    if (!part.length || Number(size) > maxBytes)
      throw new Error('The sandbox did not give the file.');
    parts.push(part);
    received += part.length;
    if (received >= Number(size)) return Buffer.concat(parts);
  }
}
