import { joined, own, text } from '../../shared/text/text';
import type { Tab } from '../browser/tabs/tab';
import { withLoginFile } from '../command/files';
import { done } from '../command/outcome';
import { STORAGE_STATE_FILE } from '../stock/runtime/file-kinds';
import { defineVerb, type Verb } from './define';

const ANSWER_PATIENCE_MS = 2_000;

async function busyAmong(tabs: Tab[]): Promise<Tab[]> {
  const answers = await Promise.all(tabs.map((tab) => tab.answersWithin(ANSWER_PATIENCE_MS)));
  return tabs.filter((_, index) => !answers[index]);
}

export const stateSave: Verb = defineVerb({
  name: 'state-save',
  needsTab: false,
  capability: 'storage',
  argsAre: 'files',
  loginFile: 'saves',
  writesLogin: true,

  async run(call) {
    const { browser, stock, deployment, caller, cwd } = call;
    const request = withLoginFile(
      { verb: stateSave, request: call.request },
      deployment,
      caller.conversation,
      cwd,
    );
    // Stock reads local storage in each open page, and would wait for a busy one.
    const busyTabs = await busyAmong(browser.tabs.open);
    if (!busyTabs.length) return stock.run(request, { writesExactFile: true });

    const state = JSON.stringify(await browser.login.current(), null, 2);
    const sections = await stock.saveResult(STORAGE_STATE_FILE, state, request.args[0]);
    const ids = joined(
      busyTabs.map(({ id }) => own(id)),
      ', ',
    );
    const note = text`The page in ${ids} does not answer. The cookies are current, but local storage is as it was after the last command.`;
    return { ...done(...sections), notes: [note] };
  },
});
