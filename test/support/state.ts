import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../src/shared/secrets/digest';
import type { Agent, TestSandbox } from './platform';
import { eventually, processesUnder } from './processes';

export const stateDirOf = ({ workingDirectory }: TestSandbox) =>
  join(process.env.XDG_STATE_HOME!, 'agentxin-playwright', digest(workingDirectory));

/** Uses `find`, which tolerates running browsers adding and removing files during the walk. */
export function pathsBelow(directory: string) {
  if (!existsSync(directory)) throw new Error(`There is no folder ${directory}`);
  const { stdout } = spawnSync('find', ['-H', directory, '-xtype', 'f', '-print0'], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return stdout.split('\0').filter(Boolean).sort();
}

/** Only a missing file counts as empty: any other read error must fail the test. */
function readUnlessGone(path: string) {
  try {
    return readFileSync(path, 'latin1');
  } catch (error: any) {
    if (error.code === 'ENOENT') return '';
    throw error;
  }
}

/** The files below a folder that contain any of these texts. */
export const filesContaining = (directory: string, ...texts: string[]) =>
  pathsBelow(directory).filter((path) => {
    const content = readUnlessGone(path);
    return texts.some((text) => content.includes(text));
  });

/** Makes the browser hibernate, and waits until it has. It must be the sandbox's only browser. */
export async function hibernate(agent: Agent, { workingDirectory }: TestSandbox) {
  await agent.with({ idleTimeoutSec: 1 }).ok('tab-list');
  await eventually(() => !processesUnder(workingDirectory).length);
}

/** The content of the file that a result of `state-save` links to. */
export const savedLoginIn = (result: string) =>
  JSON.parse(readFileSync(/\[Storage state\]\((.*)\)/.exec(result)![1], 'utf8'));
