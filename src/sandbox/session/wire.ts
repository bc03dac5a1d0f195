/**
 * How a client talks to the daemon extension, over loopback TCP because bash can open nothing else by itself.
 * The `endpoint` file, readable by its owner alone, holds `<port> <token> <greeting>`.
 *
 * 1. The daemon sends the greeting and a newline.
 * 2. The client sends NUL-terminated fields: token, op, caller, settings file, cwd, session variable, argc, argv.
 * 3. The daemon sends lines. An empty one means "accepted" and then "still working"; `!text` is for stderr;
 *    `retry` means nothing ran and the launcher must take over; `=<exit code>` is followed by stdout, to the end.
 */

/** `open` is a `goto` that the launcher has prepared; `idle` asks for idle milliseconds, which is -1 when busy. */
export type Op = 'run' | 'open' | 'idle' | 'hibernate' | 'stop';

export interface Request {
  op: Op;
  caller: string;
  settingsFile: string;
  cwd: string;
  sessionVariable: string;
  argv: string[];
}

export interface Output {
  exitCode: number;
  stdout: string;
  stderr?: string;
}

export const RETRY = 'retry';
export const HEARTBEAT_MS = 2_000;
export const SILENCE_MS = 20_000;

export function encodeRequest(
  token: string,
  { op, caller, settingsFile, cwd, sessionVariable, argv }: Request,
): string {
  return [token, op, caller, settingsFile, cwd, sessionVariable, argv.length, ...argv]
    .map((field) => `${field}\0`)
    .join('');
}

/** Undefined until all of it has arrived. */
export function decodeRequest(text: string): Request | undefined {
  const [, op, caller, settingsFile, cwd, sessionVariable, count, ...argv] = text
    .split('\0')
    .slice(0, -1);
  return argv.length === Number(count)
    ? { op: op as Op, caller, settingsFile, cwd, sessionVariable, argv }
    : undefined;
}

export function encodeOutput({ exitCode, stdout, stderr }: Output): string {
  return `${stderr ? stderr.replace(/^/gm, '!') + '\n' : ''}=${exitCode}\n${stdout && `${stdout}\n`}`;
}

export function decodeOutput(text: string): Output | undefined {
  const match = /(?:^|\n)=(\d+)\n/.exec(text);
  if (!match) return undefined;
  const stderr = text
    .slice(0, match.index)
    .split('\n')
    .filter((line) => line.startsWith('!'))
    .map((line) => line.slice(1))
    .join('\n');
  return {
    exitCode: Number(match[1]),
    stdout: text.slice(match.index + match[0].length, -1),
    stderr,
  };
}
