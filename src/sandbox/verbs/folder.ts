import { own } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { privateFolderOf } from '../session/bare-names';
import { defineVerb } from './define';

export const folder = defineVerb({
  name: 'folder',
  help: { args: '', summary: "print this conversation's own folder, for the files that you write" },
  needsTab: false,

  async launch(invocation) {
    const path = privateFolderOf(invocation);
    return summarized(own(path), { path });
  },
});
