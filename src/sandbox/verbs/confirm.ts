import { defineVerb } from './define';

/** The host asks the user before this runs. The pipeline then replaces it with the held command. */
export const confirm = defineVerb({
  name: 'confirm',
  help: { args: '', summary: 'ask the user to approve the action that was held, and then run it' },
  needsTab: false,
  asksPerson: 'confirm',
});
