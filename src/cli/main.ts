#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { packageText } from '../package/files';
import { isRecord } from '../config/values';
import { messageOf } from '../shared/text/errors';
import { DEFAULT_PREBAKED_DIR } from '../shared/protocol/layout';
import { localSandbox } from '../local/local-sandbox';
import type { EmbeddedHost } from './embedded-host';
import { doctor, prebake } from './setup-commands';

const USAGE = `Usage: agentxin-playwright <command> [options]

  demo [url]             replay an agent on the bundled site, or on your page
  run '<shell command>'  print exactly what an agent would get; the browser stays open between runs
  prompt                 print the system prompt
  doctor [--json]        check this machine, with a remedy for each problem
  prebake                install the CLI and Chromium into a sandbox image

Options:
  --dir <path>           the workspace (default: . or, for demo, ./demo-output); for prebake, the target (default: ${DEFAULT_PREBAKED_DIR})
  --config <file>        a JSON file with the plugin's options
  --cli-version <v>      the version of @playwright/cli
  --watch                for demo: print a link at which you watch the browser, and take over
  --conversation <id>    for run: whose browser to use (default: cli)`;

function readOptions(file: string | undefined): Record<string, unknown> {
  if (!file) return {};
  const content = legacyHookDecode(readFileSync(file), 'utf-8');
  // The decoder replaces invalid bytes with U+FFFD.
  if (content.includes('\ufffd'))
    throw new Error(`${file} is not UTF-8, so some of its words would be lost. Save it as UTF-8.`);
  try {
    const options: unknown = JSON.parse(content);
    if (isRecord(options)) return options;
  } catch {
    // Not rethrown: the parser's message would quote the file, which may contain secrets.
  }
  throw new Error(
    `${file} must hold one JSON object, without comments or trailing commas. Example: {"cliVersion": "0.1.22"}`,
  );
}

async function main(): Promise<number> {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      dir: text,
      config: text,
      'cli-version': text,
      conversation: text,
      json: flag,
      watch: flag,
      version: flag,
      help: { ...flag, short: 'h' },
    },
  });
  const [command, ...args] = positionals;
  const options = {
    ...readOptions(values.config),
    ...(values['cli-version'] ? { cliVersion: values['cli-version'] } : {}),
  };
  const directory = resolve(
    values.dir ?? { demo: 'demo-output', prebake: DEFAULT_PREBAKED_DIR }[command] ?? '.',
  );

  const print = (output: string, exitCode = 0): number => {
    console.log(output.trimEnd());
    return exitCode;
  };
  // Load Nest only when needed, so that `prebake` works without the peer dependencies.
  const withHost = async (
    conversation: string,
    use: (host: EmbeddedHost) => Promise<number>,
  ): Promise<number> => {
    const { EmbeddedHost } = await import('./embedded-host');
    const host = await EmbeddedHost.start(
      localSandbox({ workingDirectory: directory }),
      options,
      conversation,
    );
    return use(host).finally(() => host.stop());
  };

  if (values.version)
    return print((JSON.parse(packageText('package.json')) as { version: string }).version);
  if (values.help) return print(USAGE);
  if (command === 'doctor' && !args.length) return doctor(directory, options, values.json ?? false);
  if (command === 'prebake' && !args.length) return prebake(directory, options);
  if (command === 'prompt' && !args.length)
    return withHost('cli', async (host) => print(await host.prompt()));
  if (command === 'demo' && args.length <= 1) {
    const watch = values.watch ? new (await import('./demo-watch')).DemoWatch() : undefined;
    if (watch) Object.assign(options, { liveViewUrl: await watch.listen() });
    return withHost('demo', async (host) =>
      (await import('./demo')).demo(host, directory, args[0], watch),
    );
  }
  if (command === 'run' && args.length === 1 && args[0].trim()) {
    return withHost(values.conversation ?? 'cli', (host) =>
      host.shell(args[0]).then((result) => print(result.text, result.exitCode)),
    );
  }
  console.error(
    command === 'run'
      ? "Give the whole shell command as one quoted argument: agentxin-playwright run 'playwright-cli open'"
      : USAGE,
  );
  return 2;
}

main().then(
  (exitCode) => (process.exitCode = exitCode),
  (error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  },
);
