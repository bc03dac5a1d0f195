import { MAIN_AGENT } from '../../contract/caller';
import { AgentError } from '../../contract/errors';
import { categoryOf } from '../../contract/verbs';
import { destinationFor } from '../verbs/navigate';
import type { Call } from './call';
import type { Tab } from './tab';

/** The tab that a command is for, opened now if the command is one that gives the agent a tab. */
export async function chooseTab(call: Call): Promise<Tab | undefined> {
  const {
    browser: { tabs },
    command,
    caller: { agent },
  } = call;
  const { name } = command.verb;
  const kind = categoryOf(name)?.kind ?? 'act';
  if (kind === 'tabs' || name === 'close') return undefined;
  if (kind === 'browser') return tabs.current(agent);
  const named = command.own.tab === undefined ? undefined : tabs.find(String(command.own.tab));
  const opens = name === 'goto' || name === 'tab-new';
  // Resolved first, so that a refused URL leaves no tab behind, and a path is read against the page that the agent is on.
  if (opens && command.args.length)
    command.args[0] = await destinationFor(call, named ?? tabs.current(agent));
  if (named) return named;

  const id = tabs.currentId(agent);
  const needsOwn =
    name === 'tab-new' ||
    (opens && (tabs.isGuest(agent) || !tabs.current(agent))) ||
    (id === undefined && agent === MAIN_AGENT && !tabs.open.length);
  if (needsOwn) return tabs.create(agent, command.own.label as string | undefined);
  if (id === undefined)
    throw new AgentError(
      'You have no tab yet. Run `playwright-cli goto <url>`, or pick one from `playwright-cli tab-list`.',
    );
  return tabs.find(id);
}
