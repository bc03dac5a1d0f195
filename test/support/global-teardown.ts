import { rmSync } from 'node:fs';
import { eventually, kill, processesUnder } from './processes';

export default async function teardown() {
  const root = process.env.TEST_ROOT as string;
  await eventually(() => !processesUnder(root).length, 10_000).catch(() => undefined);
  const left = processesUnder(root);
  kill(left);
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  if (left.length)
    throw new Error(
      `The tests left processes behind:\n${left.map(({ command }) => command.slice(0, 200)).join('\n')}`,
    );
}
