import { readFileSync } from 'node:fs';
import { bootHost, makeSandbox, probedSandbox } from './support/platform';

test('a backend that roots a relative upload elsewhere is still set up', async () => {
  const sandbox = probedSandbox();
  sandbox.uploadFiles = makeSandbox().uploadFiles;
  expect(await (await bootHost()).agent(sandbox).ok(`open 'data:text/html,<h1>Hi'`)).toContain(
    'heading "Hi"',
  );
});

test('a backend that cuts long output still gives its audit event, and the cut is told', async () => {
  const sandbox = probedSandbox();
  for (const method of ['execute', 'streamExecute'] as const) {
    const whole: any = sandbox[method];
    sandbox[method] = async (...args: unknown[]) => {
      const result = await whole(...args);
      return { ...result, output: result.output.slice(0, 100_000) };
    };
  }
  const host = await bootHost();
  const events: any[] = [];
  host.events.on('playwright-cli.command', (event) => events.push(event));
  const text = await host.agent(sandbox).sh('playwright-cli list; seq 50000');
  expect(text).toContain('The sandbox may have dropped its end');
  expect(readFileSync(/the rest is in (\S+):/.exec(text)![1], 'utf8')).toContain('\n10000\n');
  expect(events).toHaveLength(1);
});
