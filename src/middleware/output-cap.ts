import type { Workspace } from '../bootstrap/workspace';
import { messageOf } from '../shared/text/errors';
import { LONG_OUTPUT_CHARS } from '../shared/protocol/journal';

interface CapOptions {
  maxChars: number;
  workspace: Workspace;
  /** Where the full text is saved if it is truncated. */
  file: string;
  /** The text is known to be complete. Backends truncate long output, some of them silently. */
  hasEnd: boolean;
}

const HEAD_SHARE = 0.85;

function head(text: string, length: number): string {
  const cut = text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, '');
  return cut.lastIndexOf('\n') > length / 2 ? cut.slice(0, cut.lastIndexOf('\n')) : cut;
}

function tail(text: string, length: number): string {
  const cut = text.slice(text.length - Math.max(0, length)).replace(/^[\udc00-\udfff]/, '');
  return cut.slice(cut.indexOf('\n') + 1);
}

/** Saves the full text, and resolves to a sentence that tells the agent where it is. */
async function saveWhole(text: string, { workspace, file, hasEnd }: CapOptions): Promise<string> {
  try {
    await workspace.writeThroughShell([[file, Buffer.from(text)]]);
  } catch (error) {
    const cause = messageOf(error).split('\n')[0].slice(0, 120);
    return `It could not be saved (${cause}): pipe the command into grep`;
  }
  if (hasEnd || text.length < LONG_OUTPUT_CHARS) return `All of it is in ${file}: grep it`;
  return `The sandbox may have dropped its end (redirect to a file to keep that); the rest is in ${file}: grep it`;
}

/**
 * Truncates a long result in the middle, since a chain's last error is at the end. The full text is
 * saved to a file.
 */
export async function capOutput(text: string, options: CapOptions): Promise<string> {
  if (text.length <= options.maxChars) return text;
  const where = await saveWhole(text, options);
  const notice = (leftOut: number): string =>
    `\n[Cut ${leftOut} of ${text.length} characters. ${where}, or use query or snapshot --within.]\n`;
  const room = options.maxChars - notice(text.length).length;
  const start = head(text, Math.floor(room * HEAD_SHARE));
  const end = tail(text, Math.floor(room * (1 - HEAD_SHARE)));
  return start + notice(text.length - start.length - end.length) + end;
}
