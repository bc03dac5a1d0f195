import { resolve } from 'node:path';
import type { Storage } from '../browser/login';
import { readJson } from '../system/files';
import { defineVerb } from './define';

export const stateLoad = defineVerb({
  name: 'state-load',
  needsTab: false,
  capability: 'storage',
  argsAre: 'files',

  async run({ browser: { login }, stock, request, cwd }) {
    const outcome = await stock.run(request);
    if (outcome.error) return outcome;
    // No tab has been to the file's origins, and what was known of the others is out of date.
    const loaded = readJson<Partial<Storage>>(resolve(cwd, request.args[0]));
    for (const { origin } of loaded?.origins ?? []) login.noteVisit(origin);
    await login.readEverything();
    return outcome;
  },
});
