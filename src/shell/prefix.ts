import {
  CALLER_VARIABLE,
  decodeCaller,
  encodeCaller,
  type Caller,
} from '../shared/protocol/caller';
import { shellWord } from '../shared/text/shell-word';

const NOT_READY = 'playwright-cli needs set-up';
const STOP = `2>/dev/null || { echo "${NOT_READY} $${CALLER_VARIABLE}"; exit 97; }; `;
/** A bare `.` ends a POSIX shell when its file is missing, and zsh's `command` runs no builtin. */
const SOURCE = '_pw=${ZSH_VERSION:+builtin}; ${_pw:-command} .';
const PREFIX_START = new RegExp(`^\\s*${CALLER_VARIABLE}=([\\w:-]+); `);

/**
 * Puts one POSIX line in front of the untouched command. The sourced script checks the install and sets PATH;
 * when it is missing or fails, the shell exits before any of the command has run.
 */
export function withPrefix(command: string, entry: string, caller: Caller): string {
  return `${CALLER_VARIABLE}=${encodeCaller(caller)}; ${SOURCE} ${shellWord(entry)} ${STOP}${command}`;
}

/**
 * Takes off the prefixes that a command has already, with the id of the call that got the first.
 * One that an agent has copied would otherwise bring back another call's settings.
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

/** The line holds this call's random id, so no page and no earlier output can fake it. */
export function stoppedAtPrefix(output: string, caller: Caller): boolean {
  return output.includes(`${NOT_READY} ${encodeCaller(caller)}`);
}
