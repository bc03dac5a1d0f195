import { isSwitchedOn, type Arguments } from './arguments';
import { Failure } from '../text/errors';
import type { QuestionKind } from './questions';
import { own, text } from '../text/text';

/** The verb traits that the host needs too. The build writes them to `dist/verbs.json`. */
export interface SharedTraits {
  /** As the only command in a shell call, the verb pauses the run until the user answers. */
  asksPerson?: QuestionKind;
  /** The verb needs a person at a screen, so it is refused. `instead` replaces the usual advice. */
  needsScreen?: { instead?: string };
}

/** Whether this verb starts a browser, and so must answer within `Caller.openSec`. */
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

/** The error to return if this command line would hang a headless sandbox. */
export function screenRefusal(given: Arguments, traits: SharedTraits = {}): Failure | undefined {
  if (isSwitchedOn(given, 'help')) return undefined;
  if (traits.needsScreen)
    return needsScreen(`playwright-cli ${given.words[0]}`, traits.needsScreen.instead);
  if (opensBrowser(given.words[0]) && isSwitchedOn(given, 'headed'))
    return needsScreen('--headed', 'Run the same command without `--headed`.');
  return undefined;
}
