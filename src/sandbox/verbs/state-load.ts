import { defineVerb } from './define';

export const stateLoad = defineVerb({
  name: 'state-load',
  needsTab: false,
  capability: 'storage',
  argsAre: 'files',

  async run({ browser, stock, request }) {
    const outcome = await stock.run(request);
    await browser.saved.refreshOrigins();
    return outcome;
  },
});
