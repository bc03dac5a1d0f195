import { REMEDIES, type ErrorCode } from './error-codes';
import { NO_MASK, type Mask } from '../secrets/mask';
import { print } from './print';
import { indented, lines, own, text, type Wording } from './text';

/** An error written for the agent: the cause, and what to do next. */
export class AgentError extends Error {
  /** The full text for the agent. `message` is the same text, unmasked. */
  readonly text: Wording;

  constructor(cause: Wording | string, next?: Wording) {
    const causeText = typeof cause === 'string' ? indented(cause) : cause;
    const whole = next ? lines([causeText, next]) : causeText;
    super(print(whole));
    this.text = whole;
  }

  override toString(): string {
    return this.message;
  }
}

/** An error with a stable code: `[CODE] cause`, then the remedy. */
export class Failure extends AgentError {
  override readonly cause: Wording;

  constructor(
    readonly code: ErrorCode,
    cause: Wording | string,
    remedy: Wording = own(REMEDIES[code]),
  ) {
    const causeText = typeof cause === 'string' ? indented(cause) : cause;
    super(text`[${own(code)}] ${causeText}`, remedy);
    this.cause = causeText;
  }

  /** The cause as a string, without the code and the remedy. */
  reason(mask: Mask = NO_MASK): string {
    return print(this.cause, { mask });
  }
}

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null)?.message;
  return typeof message === 'string' ? message : String(error);
}

/** Looks for a disk error in installer or shell output. Never pass text that a page controls. */
export function diskFailureIn(output: string): Failure | undefined {
  const outputLines = output.split('\n').map((line) => line.trim());
  const full = outputLines.find((line) => /ENOSPC|EDQUOT|No space left/.test(line));
  if (full) return new Failure('DISK_FULL', text`The sandbox's disk is full: ${full}`);
  const readOnly = outputLines.find((line) =>
    /EROFS|EACCES|Read-only file system|permission_denied/.test(line),
  );
  if (readOnly)
    return new Failure('DISK_READ_ONLY', text`Cannot write in the sandbox: ${readOnly}`);
  return undefined;
}

/** Checks the error's system code first, since a page can influence only the message. */
export function diskFailureOf(error: unknown): Failure | undefined {
  const code = (error as NodeJS.ErrnoException | null)?.code ?? '';
  return diskFailureIn(String(code)) && diskFailureIn(messageOf(error));
}

/** Only for set-up errors, whose messages no page can influence. */
export function toFailure(error: unknown, otherwise: ErrorCode): Failure {
  if (error instanceof Failure) return error;
  return diskFailureIn(messageOf(error)) ?? new Failure(otherwise, messageOf(error));
}
