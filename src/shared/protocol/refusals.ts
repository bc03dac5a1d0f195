import { isSwitchedOn, type Arguments } from './arguments';
import { Failure } from '../text/errors';
import type { QuestionKind } from './questions';
import { own, text } from '../text/text';

/** The traits of a verb that the host knows too. The build lists them in `dist/verbs.json`. */
export interface SharedTraits {
  /** Alone in a shell call, it pauses the run until the person in the chat has answered. */
  asksPerson?: QuestionKind;
  /** It waits for a person at a screen, so it is refused. `instead` replaces the usual advice. */
  needsScreen?: { instead?: string };
}

/** Whether this verb starts a browser, and so answers within the time that `Caller.openSec` gives. */
export function opensBrowser(verb: string | undefined): boolean {
  return verb === 'open';
}

export const INSTEAD_OF_CODEGEN =
  'Drive the page with `playwright-cli`: `steps --code` then prints the Playwright code.';

export function needsScreen(what: string, instead?: string): Failure {
  return new Failure(
    'COMMAND_REFUSED',
    text`\`${what}\` waits for a person at a screen, and this sandbox has neither.`,
    instead === undefined ? undefined : own(instead),
  );
}

/** Why this `playwright-cli` command line would hang a headless sandbox, if it would. */
export function screenRefusal(given: Arguments, traits: SharedTraits = {}): Failure | undefined {
  if (isSwitchedOn(given, 'help')) return undefined;
  if (traits.needsScreen)
    return needsScreen(`playwright-cli ${given.words[0]}`, traits.needsScreen.instead);
  if (opensBrowser(given.words[0]) && isSwitchedOn(given, 'headed'))
    return needsScreen('--headed', 'Run the same command without `--headed`.');
  return undefined;
}
