import { decodeCaller, MAIN_AGENT } from '../../contract/caller';
import { cliRefusal } from '../../contract/refusals';
import { categoryOf } from '../../contract/verbs';
import type { Catalog, Verb } from '../command/catalog';
import { parseCommandLine, type Command } from '../command/command-line';
import type { Request } from '../session/wire';
import type { Browser } from './call';

/** The command that this daemon should run; undefined for one that is the launcher's to run or to refuse. */
export function commandFor(
  { op, argv, sessionVariable, caller }: Request,
  browser: Browser,
  catalog: Catalog,
): Command | undefined {
  let command: ReturnType<typeof parseCommandLine>;
  try {
    command = parseCommandLine(argv, catalog, sessionVariable);
  } catch {
    return undefined;
  }
  if (!('verb' in command) || command.session !== browser.name || cliRefusal(argv))
    return undefined;
  if (op === 'open') return { ...command, verb: catalog.verb('goto') as Verb, flags: {} };
  const closesOwnTabs = command.verb.name === 'close' && decodeCaller(caller).agent !== MAIN_AGENT;
  return categoryOf(command.verb.name)?.kind === 'launcher' && !closesOwnTabs ? undefined : command;
}
