import {
  CALLER_VARIABLE,
  decodeCaller,
  encodeCaller,
  type Caller,
} from '../shared/protocol/caller';
import { shellWord } from '../shared/text/shell-word';

const NOT_READY = 'playwright-cli needs set-up';
const STOP = `2>/dev/null || { echo "${NOT_READY} $${CALLER_VARIABLE}"; exit 97; }; `;
/**
 * A bare `.` exits a POSIX shell if the file is missing, hence `command`; zsh needs `builtin` for
 * that.
 */
const SOURCE = '_pw=${ZSH_VERSION:+builtin}; ${_pw:-command} .';
const PREFIX_START = new RegExp(`^\\s*${CALLER_VARIABLE}=([\\w:-]+); `);

/**
 * Prepends one line of POSIX shell to the unchanged command. The sourced script checks the install
 * and sets PATH; if it is missing or fails, the shell exits before any of the command runs.
 */
export function withPrefix(command: string, entry: string, caller: Caller): string {
  return `${CALLER_VARIABLE}=${encodeCaller(caller)}; ${SOURCE} ${shellWord(entry)} ${STOP}${command}`;
}

/**
 * Strips any prefixes that the command already has, and returns the call id in the first. A prefix
 * that the agent has copied would otherwise apply another call's settings.
 */
export function withoutPrefix(given: string): { command: string; callId?: string } {
  let command = given;
  let callId: string | undefined;
  for (;;) {
    const start = PREFIX_START.exec(command);
    const stopAt = start ? command.indexOf(STOP) : -1;
    if (!start || stopAt < 0) return { command, callId };
    callId ??= decodeCaller(start[1]).call;
    command = command.slice(stopAt + STOP.length);
  }
}

/**
 * Whether the prefix found that set-up is needed. Its message contains this call's random id, so no
 * page or earlier output can fake it.
 */
export function stoppedAtPrefix(output: string, caller: Caller): boolean {
  return output.includes(`${NOT_READY} ${encodeCaller(caller)}`);
}
