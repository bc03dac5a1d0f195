import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import chalk from 'chalk';
import { packageText } from '../package/files';
import { shellWord } from '../shared/text/shell-word';
import { DemoWatch } from './demo-watch';
import type { EmbeddedHost } from './embedded-host';

/** Its first row is the one that the replay enters by hand. */
const SHEET = [
  'Customer,Product,Express',
  'Harbour Cafe,Green tea,true',
  '青松贸易,Black tea,false',
  'Quay Books,Green tea,false',
  '绿洲物流,Black tea,true',
];

function shopCommands(url: string): string[] {
  return [
    `playwright-cli open ${url}`,
    `playwright-cli fill-form 'role=textbox name=Email' ada@example.test 'role=textbox name=Password' demo-password --submit`,
    `playwright-cli fill-form 'role=textbox name=Customer' 'Harbour Cafe' 'role=combobox name=Product' 'Green tea' 'role=checkbox name=Express' true`,
    `playwright-cli click 'role=button name="Add order"'`,
    `playwright-cli job-save new-order --from=3 'Customer=Harbour Cafe' 'Product=Green tea' Express=true`,
    `printf '%s\\n' ${SHEET.map(shellWord).join(' ')} | tee orders.csv`,
    'playwright-cli job-run new-order ./orders.csv',
    'playwright-cli read role=table',
    'playwright-cli job-delete new-order',
  ];
}

/** Replays an agent's commands on the bundled site, or on the user's page. Resolves to the exit code. */
export async function demo(
  host: EmbeddedHost,
  workspace: string,
  url: string | undefined,
  watch?: DemoWatch,
): Promise<number> {
  const server = createServer((_, response) =>
    response
      .setHeader('content-type', 'text/html; charset=utf-8')
      .end(packageText('assets/demo/index.html')),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const visit = url
    ? [`playwright-cli open ${shellWord(url)}`]
    : shopCommands(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const close = async (): Promise<void> => {
    await watch?.close();
    await host.shell('playwright-cli close-all');
  };
  const interrupt = (): void => void close().finally(() => process.exit(130));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);

  console.log(
    chalk.bold(
      "This is a replay of an agent's commands: no model runs. The middleware, the shell and Chromium are real.",
    ),
  );
  console.log(
    chalk.dim(
      `The first run installs @playwright/cli, and Chromium if there is none, in ${workspace}.`,
    ),
  );
  let opened = false;
  try {
    for (const command of [...visit, 'playwright-cli screenshot --filename=./demo.png']) {
      console.log(`\n${chalk.cyan(`$ ${command}`)}`);
      const started = Date.now();
      const { text, exitCode, wasRefused } = await host.shell(command);
      if (!wasRefused) opened = true;
      console.log(`${text.trimEnd()}\n${chalk.dim(`(${Date.now() - started} ms)`)}`);
      if (exitCode) return exitCode;
      await watch?.afterStep(host);
    }
    console.log(chalk.green(`\nDone. The screenshot is ${resolve(workspace, 'demo.png')}`));
    return (await watch?.waitForCtrlC()) ?? 0;
  } finally {
    await (opened ? close() : watch?.close());
    server.close().closeAllConnections();
  }
}
