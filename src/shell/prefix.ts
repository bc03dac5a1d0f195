import { CALLER_VARIABLE, encodeCaller, type Caller } from '../contract/caller';
import { shellWord } from '../contract/shell-word';

const NOT_READY = 'playwright-cli needs set-up';

/**
 * Puts one POSIX line in front of the untouched command. The sourced script checks the install and sets PATH;
 * when it is missing or fails, the shell exits before any of the command has run.
 */
export function withPrefix(command: string, entry: string, caller: Caller): string {
  const check = `command . ${shellWord(entry)} 2>/dev/null || { echo "${NOT_READY} $${CALLER_VARIABLE}"; exit 97; }`;
  return `${CALLER_VARIABLE}=${encodeCaller(caller)}; ${check}; ${command}`;
}

/** The line holds this call's random id, so no page and no earlier output can fake it. */
export function stoppedAtPrefix(output: string, caller: Caller): boolean {
  return output.includes(`${NOT_READY} ${encodeCaller(caller)}`);
}
