import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../src/contract/digest';
import { readText } from '../../src/sandbox/system/files';
import type { Agent, TestSandbox } from './platform';
import { eventually, processesUnder } from './processes';

export const stateDirOf = ({ workingDirectory }: TestSandbox) =>
  join(process.env.XDG_STATE_HOME!, 'agentxin-playwright', digest(workingDirectory));

/** Running browsers add and remove files and folders during the walk, which `find` puts up with. */
export function pathsBelow(directory: string) {
  if (!existsSync(directory)) throw new Error(`There is no folder ${directory}`);
  const { stdout } = spawnSync('find', ['-H', directory, '-xtype', 'f', '-print0'], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return stdout.split('\0').filter(Boolean).sort();
}

/** The files below a folder that hold any of these texts. */
export const filesHolding = (directory: string, ...texts: string[]) =>
  pathsBelow(directory).filter((path) => {
    const content = readText(path) ?? '';
    return texts.some((text) => content.includes(text));
  });

/** For the only browser of a sandbox. */
export async function hibernate(agent: Agent, { workingDirectory }: TestSandbox) {
  await agent.with({ idleTimeoutSec: 1 }).ok('tab-list');
  await eventually(() => !processesUnder(workingDirectory).length);
}
