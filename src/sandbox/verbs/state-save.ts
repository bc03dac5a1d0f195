import { omit } from 'es-toolkit';
import { joined, own, text, Wording } from '../../shared/text/text';
import type { Browser } from '../browser/browser';
import { entryFor, type Storage } from '../browser/storage/login';
import type { Tab } from '../browser/tabs/tab';
import { withLoginFile } from '../command/files';
import { done } from '../command/outcome';
import { STORAGE_STATE_FILE } from '../stock/runtime/file-kinds';
import { deadlineMs } from '../system/deadlines';
import { valueOr } from '../system/waiting';
import { defineVerb, type Verb } from './define';

const RESPONSE_TIMEOUT_MS = 2_000;

async function busyAmong(tabs: Tab[]): Promise<Tab[]> {
  const answers = await Promise.all(tabs.map((tab) => tab.answersWithin(RESPONSE_TIMEOUT_MS)));
  return tabs.filter((_, index) => !answers[index]);
}

/**
 * Playwright's storage state, plus a `sessionStorage` field per origin, which Playwright ignores.
 */
async function wholeState({
  stock: { context },
  login,
  tabs,
}: Browser): Promise<{ state: Storage; notes: Wording[] }> {
  const withDatabases = await valueOr(
    undefined,
    deadlineMs('STORAGE'),
    context.storageState({ indexedDB: true }),
  );
  const state: Storage = withDatabases ?? (await context.storageState());
  await Promise.all(tabs.open.map((tab) => login.readWebStorage(tab)));
  for (const { origin, sessionStorage } of (await login.whole()).origins) {
    if (sessionStorage) entryFor(state, origin).sessionStorage = sessionStorage;
  }
  return {
    state,
    notes: withDatabases ? [] : [text`IndexedDB could not be copied, and is left out.`],
  };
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
    // Stock reads local storage from every open page, and would hang on a busy one.
    const busyTabs = await busyAmong(browser.tabs.open);
    if (!busyTabs.length) {
      const { state, notes } = await wholeState(browser);
      const editFile = async (): Promise<Buffer> => Buffer.from(JSON.stringify(state, null, 2));
      return { ...(await stock.run(request, { writesExactFile: true, editFile })), notes };
    }

    const state = JSON.stringify(omit(await browser.login.whole(), ['databases']), null, 2);
    const sections = await stock.saveResult(STORAGE_STATE_FILE, state, request.args[0]);
    const ids = joined(
      busyTabs.map(({ id }) => own(id)),
      ', ',
    );
    const note = text`The page in ${ids} does not answer. The cookies are current, but local storage is as it was after the last command, and IndexedDB is left out.`;
    return { ...done(...sections), notes: [note] };
  },
});
