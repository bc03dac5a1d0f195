/**
 * The protocol between a client and the daemon: loopback TCP, since bash cannot open Unix sockets.
 * The `endpoint` file, which is private, contains `<port> <token> <greeting> <daemon id>`.
 *
 * 1. The daemon sends the greeting and a newline.
 * 2. The client sends NUL-terminated fields: token, op, caller, settings file, cwd, session
 *    variable, argc, argv.
 * 3. The daemon sends lines. An empty one means "accepted" and then "still working"; `!text` is for
 *    stderr, and `>text` for stdout; `bom` asks for a byte-order mark if stdout is a new file;
 *    `retry` means that nothing ran and the launcher must take over; `=<exit code>` is
 *    followed by stdout, to the end; `short` before it means that stdout is short.
 *
 * `idle`, `hibernate` and `stop` must not change: they also go to daemons of earlier releases.
 */

/**
 * - `run`: a command line, as client.bash got it
 * - `request`: a command that the launcher has parsed, as JSON
 * - `view`, `question`, `spare`: the host's own requests, whose JSON is the last argument
 * - `wording`: asks which of Playwright's messages have changed, for the probe
 * - `idle`: asks for the idle time in milliseconds, or -1 while the daemon is busy
 * - `hibernate`: saves the state and exits, or answers exit code 1 while busy
 * - `stop`: exits at once, with `save` or `discard`
 */
export type Op =
  'run' | 'request' | 'view' | 'question' | 'spare' | 'wording' | 'idle' | 'hibernate' | 'stop';

export interface Message {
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

export interface Endpoint {
  port: number;
  token: string;
  greeting: string;
  /** Absent for a daemon of release 0.1.0. */
  daemonId?: string;
}

/** At up to three bytes per character, this fits in a single read by client.bash. */
const SHORT_CHARS = 16_000;

export const RETRY = 'retry';
/** Excel needs this to read UTF-8. It is not sent to pipes, where it would be read as data. */
export const BYTE_ORDER_MARK = '\ufeff';

export function encodeEndpoint({ port, token, greeting, daemonId }: Endpoint): string {
  return `${port} ${token} ${greeting} ${daemonId}\n`;
}

export function decodeEndpoint(line: string | undefined): Endpoint | undefined {
  const [port, token, greeting, daemonId] = (line ?? '').trim().split(' ');
  return greeting ? { port: Number(port), token, greeting, daemonId } : undefined;
}

export function encodeMessage(token: string, message: Message): string {
  const { op, caller, settingsFile, cwd, sessionVariable, argv } = message;
  const fields = [token, op, caller, settingsFile, cwd, sessionVariable, argv.length, ...argv];
  return fields.map((field) => `${field}\0`).join('');
}

/** Undefined until the whole message has arrived. */
export function decodeMessage(received: string): Message | undefined {
  const fields = received.split('\0').slice(0, -1);
  const [, op, caller, settingsFile, cwd, sessionVariable, count, ...argv] = fields;
  if (argv.length !== Number(count)) return undefined;
  return { op: op as Op, caller, settingsFile, cwd, sessionVariable, argv };
}

function withoutMark(stdout: string): { markLine: string; rest: string } {
  const hasMark = stdout.startsWith(BYTE_ORDER_MARK);
  return { markLine: hasMark ? 'bom\n' : '', rest: hasMark ? stdout.slice(1) : stdout };
}

/** Encodes complete lines to print while the command is still running. */
export function encodeEarlyOutput(stdout: string): string {
  const { markLine, rest } = withoutMark(stdout);
  return `${markLine}>${rest.replaceAll('\0', '').replaceAll('\n', '\n>')}\n`;
}

export function encodeOutput({ exitCode, stdout: whole, stderr }: Output): string {
  const { markLine, rest: stdout } = withoutMark(whole);
  const stderrLines = stderr ? stderr.split('\n').map((line) => `!${line}\n`) : [];
  const size = stdout.length < SHORT_CHARS && !stdout.includes('\0') ? 'short\n' : '';
  return `${markLine}${stderrLines.join('')}${size}=${exitCode}\n${stdout && `${stdout}\n`}`;
}

/**
 * Splits off the lines of early output that have arrived whole. It stops at a byte-order mark, which
 * only the final output can carry.
 */
export function takeEarlyOutput(received: string): { lines: string[]; rest: string } {
  const [head = ''] = /^(?:(?:>[^\n]*)?\n)*/.exec(received) ?? [];
  const lines = head.split('\n').flatMap((line) => (line ? line.slice(1) : []));
  // An empty line stays, as the sign that the request was accepted.
  return { lines, rest: head ? `\n${received.slice(head.length)}` : received };
}

export function decodeOutput(received: string): Output | undefined {
  const exitLine = /(?:^|\n)=(\d+)\n/.exec(received);
  if (!exitLine) return undefined;
  const head = received.slice(0, exitLine.index).split('\n');
  const linesAfter = (sign: string): string[] =>
    head.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
  const body = received.slice(exitLine.index + exitLine[0].length, -1);
  const stdout =
    (head.includes('bom') ? BYTE_ORDER_MARK : '') +
    [...linesAfter('>'), ...(body ? [body] : [])].join('\n');
  return { exitCode: Number(exitLine[1]), stdout, stderr: linesAfter('!').join('\n') };
}
