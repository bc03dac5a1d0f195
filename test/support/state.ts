import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../src/contract/digest';
import { filesBelow } from '../../src/sandbox/system/files';
import type { Agent, TestSandbox } from './platform';
import { eventually, processesUnder } from './processes';

export const stateDirOf = ({ workingDirectory }: TestSandbox) =>
  join(process.env.XDG_STATE_HOME!, 'agentxin-playwright', digest(workingDirectory));

export const pathsBelow = (directory: string) =>
  filesBelow(directory).map((name) => join(directory, name));

/** The files below a folder that hold any of these texts. */
export const filesHolding = (directory: string, ...texts: string[]) =>
  pathsBelow(directory).filter((path) => {
    const content = readFileSync(path, 'latin1');
    return texts.some((text) => content.includes(text));
  });

/** For the only browser of a sandbox. */
export async function hibernate(agent: Agent, { workingDirectory }: TestSandbox) {
  await agent.with({ idleTimeoutSec: 1 }).ok('tab-list');
  await eventually(() => !processesUnder(workingDirectory).length);
}
