import { defineVerb } from './define';
import { filteredSnapshot, SNAPSHOT_FLAGS } from '../actions/reading/filtered-snapshot';

export const snapshot = defineVerb({
  name: 'snapshot',
  needsTab: true,
  kind: 'read',
  showsPage: true,
  flags: SNAPSHOT_FLAGS,

  run(call) {
    const isFiltered = Object.keys(call.request.flags).some((name) => name in SNAPSHOT_FLAGS);
    return isFiltered ? filteredSnapshot(call) : call.stock.run(call.request);
  },
});
