import type { Storage } from '../browser/storage/login';
import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { withLoginFile } from '../command/files';
import { readJson } from '../system/files';
import { defineVerb, type Verb } from './define';

const STORAGE_STATE = v.looseObject({
  cookies: v.optional(v.array(v.looseObject({ name: v.string(), value: v.string() }))),
  origins: v.optional(v.array(v.looseObject({ origin: v.string() }))),
});

/** Validates the file up front, since loading starts by clearing the current login. */
function originsIn(file: string): Storage['origins'] {
  const parsed = v.safeParse(STORAGE_STATE, readJson(file));
  if (parsed.success) return (parsed.output.origins ?? []) as Storage['origins'];
  const problem = existsSync(file) ? text`is no saved login` : text`does not exist`;
  throw new AgentError(
    text`${file} ${problem}, so nothing was changed. Make one with: playwright-cli state-save <name>`,
  );
}

export const stateLoad: Verb = defineVerb({
  name: 'state-load',
  needsTab: false,
  capability: 'storage',
  subAgents: 'if-unshared',
  argsAre: 'files',
  loginFile: 'loads',

  async run(call) {
    const { browser, stock, deployment, caller, cwd } = call;
    const { login } = browser;
    const request = withLoginFile(
      { verb: stateLoad, request: call.request },
      deployment,
      caller.conversation,
      cwd,
    );
    const origins = originsIn(request.args[0]);
    const outcome = await login.withDatabasesClosed(() => stock.run(request));
    if (outcome.error) return outcome;
    // Track the file's origins, which no tab may have visited, and refresh the saved storage.
    for (const { origin } of origins) login.noteVisit(origin);
    await login.loadSessionStorage(origins);
    await browser.saved.saveDatabases();
    return outcome;
  },
});
