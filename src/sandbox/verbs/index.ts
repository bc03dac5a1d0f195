import { AgentError } from '../../contract/errors';
import type { StepCall, TabCall } from '../daemon/call';
import { click } from './click';
import { explainMiss } from './explain-miss';
import { fill } from './fill';
import { fillForm } from './fill-form';
import { consoleMessages, requests } from './logs';
import { goto, reload, tabNew } from './navigate';
import { query } from './query';
import { runCode } from './run-code';
import { scroll } from './scroll';
import { select } from './select';
import { snapshot } from './snapshot';
import { status } from './status';
import { stateLoad, stock, videoStart } from './stock';
import { closeOwnTabs, tabClose, tabList, tabSelect } from './tabs';
import { resolveTargets } from './targets';
import { wait } from './wait';

/** The handlers for contract/verbs.ts. Any other verb is stock's alone. */
const ON_TAB: Record<string, ((call: TabCall) => Promise<void>) | undefined> = {
  goto,
  reload,
  click,
  fill,
  select,
  scroll,
  snapshot,
  query,
  wait,
  requests,
  'tab-new': tabNew,
  'fill-form': fillForm,
  'run-code': runCode,
  console: consoleMessages,
};

const ON_BROWSER: Record<string, ((call: StepCall) => Promise<void>) | undefined> = {
  status,
  close: closeOwnTabs,
  'tab-list': tabList,
  'tab-select': tabSelect,
  'tab-close': tabClose,
  'video-start': videoStart,
  'state-load': stateLoad,
};

export function runBrowserVerb(call: StepCall): Promise<void> {
  return (ON_BROWSER[call.command.verb.name] ?? stock)(call);
}

export async function runTabVerb(call: TabCall): Promise<void> {
  const { command, tab } = call;
  const handler = ON_TAB[command.verb.name];
  const [modal] = tab.state.modals;
  const needsPage =
    handler &&
    (command.verb.own ||
      command.verb.name === 'run-code' ||
      Object.keys(command.own).some((flag) => flag !== 'tab'));
  if (modal && needsPage)
    throw new AgentError(
      `${modal.description} is open. Run: playwright-cli ${modal.isDialog ? 'dialog-accept (or dialog-dismiss)' : 'upload <file>'}`,
    );
  try {
    const resolved = modal ? call : { ...call, command: await resolveTargets(call) };
    await (handler ?? runBrowserVerb)(resolved);
  } catch (error) {
    throw command.raw || command.json ? error : await explainMiss(call, error);
  }
}
