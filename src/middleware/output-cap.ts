import type { Workspace } from '../bootstrap/workspace';
import type { Caller } from '../contract/caller';
import { messageOf } from '../contract/errors';

/** The host's backends keep this much of a command's output, and drop the rest silently. */
const SANDBOX_OUTPUT_BYTES = 1024 * 1024;

function head(text: string, length: number): string {
  const cut = text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, '');
  return cut.lastIndexOf('\n') > length / 2 ? cut.slice(0, cut.lastIndexOf('\n')) : cut;
}

function tail(text: string, length: number): string {
  const cut = text.slice(text.length - Math.max(0, length)).replace(/^[\udc00-\udfff]/, '');
  return cut.slice(cut.indexOf('\n') + 1);
}

/** Keeps the start and the end of a long result, since a chain's last error is at the end, and saves the whole. */
export async function capOutput(
  text: string,
  maxChars: number,
  workspace: Workspace,
  caller: Caller,
): Promise<string> {
  if (text.length <= maxChars) return text;
  const file = `${workspace.layout.output(caller.conversation)}/result-${caller.call}.txt`;
  const content = Buffer.from(text);
  const whole =
    content.length < SANDBOX_OUTPUT_BYTES - 1024
      ? 'All of it is'
      : 'The sandbox may have dropped what followed its first MiB (redirect to a file to keep that); that MiB is';
  const where = await workspace.write([[file, content]]).then(
    () => `${whole} in ${file}: grep it`,
    (error: unknown) =>
      `It could not be saved (${messageOf(error).split('\n')[0].slice(0, 120)}): pipe the command into grep`,
  );
  const notice = (left: number): string =>
    `\n[Cut ${left} of ${text.length} characters. ${where}, or use query or snapshot --within.]\n`;
  const room = maxChars - notice(text.length).length;
  const [start, end] = [head(text, Math.floor(room * 0.85)), tail(text, Math.floor(room * 0.15))];
  return start + notice(text.length - start.length - end.length) + end;
}
