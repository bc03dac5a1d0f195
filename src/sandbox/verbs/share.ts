import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { AgentError, Failure } from '../../shared/text/errors';
import { MAX_SHARED_BYTES } from '../../shared/protocol/journal';
import { isInside } from '../../shared/protocol/layout';
import { quoted, text } from '../../shared/text/text';
import { notice } from '../command/outcome';
import type { Invocation } from '../lifecycle/browser-runner';
import { outputDirOf, stateOf } from '../session/deployment';
import { writeAtomic } from '../system/files';
import { defineVerb } from './define';

function sizeOfSharable({ deployment, caller }: Invocation, path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new AgentError(text`There is no file ${path}. Give the path that a result printed.`);
  if (!stats.isFile())
    throw new AgentError(
      text`${path} is not a file. Pack a folder first, as with tar, and share that.`,
    );
  if (!stats.size) throw new AgentError(text`${path} is empty, so it was not shared.`);
  if (stats.size > MAX_SHARED_BYTES)
    throw new AgentError(
      text`${path} is over ${MAX_SHARED_BYTES / 1024 / 1024} MB. Compress or split it, and share the parts.`,
    );

  const isIn = (folder: string): boolean =>
    existsSync(folder) && isInside(realpathSync(folder), realpathSync(path));
  const ownFolders = [
    outputDirOf(deployment, caller.conversation),
    stateOf(deployment).logs(caller.conversation),
  ];
  if (isIn(deployment.stateDir) && !ownFolders.some(isIn))
    throw new Failure('POLICY_DENIED', text`${path} is not this conversation's file.`);
  return stats.size;
}

/** The host delivers the file after the shell call ends, and reports whether that worked. */
export const share = defineVerb({
  name: 'share',
  help: { args: '<file>', summary: 'hand a file to the user, as a card in the chat' },
  needsTab: false,

  async launch(invocation) {
    const { deployment, caller, request } = invocation;
    const path = resolve(request.args[0]);
    const kilobytes = Math.ceil(sizeOfSharable(invocation, path) / 1024);
    const copy = join(stateOf(deployment).logs(caller.conversation), `shared-${randomUUID()}`);
    writeAtomic(copy, readFileSync(path), 0o600);
    const name = basename(path);
    return {
      ...notice(text`Handing over ${quoted(name)} (${kilobytes} KB).`),
      shared: { name, path, copy },
    };
  },
});
