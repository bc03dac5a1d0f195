import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { EventEmitter2, EventEmitterModule } from '@nestjs/event-emitter';
import plugin from '../../src';
import { Layout } from '../../src/shared/protocol/layout';
import { shellWord } from '../../src/shared/text/shell-word';
import { localSandbox, sandboxShellTool } from '../../src/langchain';
import { PlaywrightCliStrategy } from '../../src/nest/strategy';
import { programsOnPath } from '../../src/sandbox/system/files';
import { eventually, kill, processesUnder } from './processes';

const ROOT = process.env.TEST_ROOT as string;
export const PREBAKED = join(ROOT, 'prebaked');
export const CLI_VERSION = JSON.parse(readFileSync('package.json', 'utf8')).devDependencies[
  '@playwright/cli'
];
export const CLI_DIR = join(PREBAKED, 'cli', CLI_VERSION, 'lib/node_modules/@playwright/cli');
const NOBODY = 65534;

const directories: string[] = [];
const apps: { close(): Promise<void> }[] = [];

export function tempDir() {
  const directory = mkdtempSync(join(ROOT, 'w'));
  chmodSync(directory, 0o755);
  directories.push(directory);
  return directory;
}

/** A folder for PATH that contains only these programs and the basic tools. */
export function pathWith(...programs: string[]) {
  const bin = tempDir();
  const basics =
    'sh bash env cat rm mv mkdir dirname chmod base64 sleep grep sed ls tr cut uname findmnt id find setpriv echo head readlink basename';
  for (const name of [...basics.split(' '), ...programs]) {
    const [found] = name === 'node' ? [process.execPath] : programsOnPath(name);
    if (found) symlinkSync(found, join(bin, name));
  }
  return bin;
}

/**
 * Reuses the global set-up's stamp and code cache, to skip the probe and Playwright's compilation.
 */
function shareProbe(directory: string) {
  const [shared, ours] = [join(ROOT, 'probed'), directory].map(
    (workspace) => new Layout(workspace),
  );
  mkdirSync(ours.root, { recursive: true });
  copyFileSync(shared.stamp, ours.stamp);
  symlinkSync(join(shared.root, 'cache'), join(ours.root, 'cache'));
}

interface SandboxOptions {
  env?: Record<string, string | undefined>;
  directory?: string;
  /** Drops root, if this process has it. */
  unprivileged?: boolean;
  /** Skips the probe, for a test that is not about set-up. */
  probed?: boolean;
}

/** A real local sandbox that counts its round trips. */
export function makeSandbox({
  env = {},
  directory = tempDir(),
  unprivileged = false,
  probed = false,
}: SandboxOptions = {}) {
  if (probed) shareProbe(directory);
  const home = unprivileged ? tempDir() : undefined;
  const real = localSandbox({
    workingDirectory: directory,
    env: {
      AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED,
      TEST_SANDBOX: directory,
      JEST_WORKER_ID: undefined,
      npm_config_update_notifier: 'false',
      ...(home
        ? {
            HOME: home,
            XDG_STATE_HOME: join(home, 'state'),
            XDG_CACHE_HOME: undefined,
            PLAYWRIGHT_BROWSERS_PATH: undefined,
          }
        : {}),
      ...env,
    },
  });
  mkdirSync(directory, { recursive: true });
  const dropsRoot = unprivileged && process.getuid!() === 0;
  if (dropsRoot) for (const path of [directory, home!]) chownSync(path, NOBODY, NOBODY);
  const asUser = (command: string) =>
    dropsRoot
      ? `exec setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups bash -c ${shellWord(command)}`
      : command;
  const counted =
    <A extends any[], R>(work: (...args: A) => R) =>
    (...args: A) => {
      sandbox.trips += 1;
      return work(...args);
    };
  const sandbox = {
    id: real.id,
    workingDirectory: directory,
    trips: 0,
    execute: counted((command: string, options?: any) => real.execute(asUser(command), options)),
    streamExecute: counted((command: string, onLine: any, options?: any) =>
      real.streamExecute(asUser(command), onLine, options),
    ),
    // Without `uploadFiles`, files are written through the shell, and so as the unprivileged user.
    uploadFiles: dropsRoot ? undefined : counted(real.uploadFiles),
    path: (name: string) => join(directory, name),
    read: (name: string) => readFileSync(join(directory, name), 'utf8'),
  };
  return sandbox;
}

export const probedSandbox = (env?: SandboxOptions['env'], directory?: string) =>
  makeSandbox({ env, directory, probed: true });

export type TestSandbox = ReturnType<typeof makeSandbox>;

@Module({ imports: [EventEmitterModule.forRoot()] })
class HostModule {}

/** A fake user service: every id is a person, and every agent has its own account. */
const users = {
  read: async ({ thirdPartyId }: any) => ({ type: thirdPartyId ? 'communication' : 'user' }),
};

/**
 * Boots the plugin in real Nest, with `config` as its saved config. Given a port, also serves HTTP
 * under `/api`.
 */
export async function bootHost(config: object = {}, port?: number, services: object = {}) {
  const logs: string[] = [];
  const logger = { log() {}, error() {}, warn: (message: string) => logs.push(message) };
  const module = {
    module: HostModule,
    providers: Object.entries({ XPERT_PLUGIN_USER_PERMISSION_SERVICE: users, ...services }).map(
      ([provide, useValue]) => ({ provide, useValue }),
    ),
    imports: [plugin.register({ config: { cliVersion: CLI_VERSION, ...config } })],
  };
  const server =
    port && (await NestFactory.create(module, { logger, forceCloseConnections: true }));
  if (server) await server.setGlobalPrefix('api').listen(port, '127.0.0.1');
  const app = server || (await NestFactory.createApplicationContext(module, { logger }));
  apps.push(app);

  function agent(
    sandbox: TestSandbox,
    {
      options = {},
      conversation = randomUUID() as string,
      configurable = {},
      capabilities = undefined as any,
      userId = 'user-1' as string | null,
      xpertId = undefined as string | undefined,
    } = {},
  ) {
    const tool = sandboxShellTool(sandbox);
    const runtime = {
      configurable: {
        thread_id: conversation,
        sandbox: { backend: sandbox },
        agentKey: 'lead',
        rootAgentKey: 'lead',
        ...configurable,
      },
    };
    // The host recreates the middleware on every turn.
    const middleware = () =>
      app.get(PlaywrightCliStrategy).createMiddleware(options, {
        conversationId: conversation,
        tenantId: 'tenant-1',
        userId,
        xpertId,
        runtime: { capabilities },
      });
    const self = {
      runtime,
      middleware,
      /** The arguments that reached the shell tool. */
      sent: [] as any[],
      /** `requestOverrides` replaces parts of the request, such as its `state` or `runtime`. */
      async sh(
        command: string,
        extra: object = {},
        requestOverrides: object = {},
      ): Promise<string> {
        const toolCall = {
          type: 'tool_call' as const,
          id: 'call-1',
          name: 'sandbox_shell',
          args: { command, ...extra },
        };
        const message: any = await middleware().wrapToolCall(
          { toolCall, runtime, ...requestOverrides },
          (request) => {
            self.sent.push(request.toolCall.args);
            return tool.invoke(request.toolCall);
          },
        );
        return message.content;
      },
      /** Runs `playwright-cli <words>`, which must succeed. */
      async ok(words: string, extra?: object) {
        const text = await self.sh(`playwright-cli ${words}`, extra);
        if (/^Exit code|^\[[A-Z_]+\]|Command timed out/.test(text))
          throw new Error(`playwright-cli ${words}\n${text}`);
        return text;
      },
      /** Runs `playwright-cli <words>`, which must fail cleanly. */
      async fails(words: string, extra?: object) {
        const text = await self.sh(`playwright-cli ${words}`, extra);
        expect(text).toMatch(/^Exit code 1\n|^\[[A-Z_]+\]/);
        expect(text).not.toMatch(/\n\s+at .*:\d+/);
        expect(text).not.toContain('\u001b');
        return text;
      },
      async value(expression: string, flags = '') {
        const text = await self.ok(`--raw eval ${shellWord(expression)} ${flags} 2>/dev/null`);
        return text === 'undefined\n' ? undefined : JSON.parse(text);
      },
      sub: (executionId: string, agentKey = 'worker') =>
        agent(sandbox, { options, conversation, configurable: { agentKey, executionId } }),
      /** Another agent of the same conversation. */
      colleague: (otherOptions: object) =>
        agent(sandbox, {
          options: otherOptions,
          conversation,
          configurable: { agentKey: 'colleague', rootAgentKey: 'colleague' },
        }),
      /** The same agent, after the admin has changed its options. */
      with: (otherOptions: object) =>
        agent(sandbox, { options: otherOptions, conversation, configurable }),
    };
    return self;
  }
  return { app, logs, agent, events: app.get(EventEmitter2) };
}

export type Agent = ReturnType<Awaited<ReturnType<typeof bootHost>>['agent']>;

export async function endProcesses(directory: string) {
  // Leave each daemon's witness.sh running, so that it removes the temporary files.
  kill(processesUnder(directory).filter(({ command }) => !command.includes('witness.sh')));
  await eventually(() => !processesUnder(directory).length, 5_000).catch(() =>
    kill(processesUnder(directory)),
  );
}

/** One host, sandbox and agent for a file's tests. */
export function useAgent(config: () => object = () => ({}), env?: SandboxOptions['env']) {
  const context = {} as {
    host: Awaited<ReturnType<typeof bootHost>>;
    sandbox: TestSandbox;
    agent: Agent;
  };
  beforeAll(async () => {
    context.host = await bootHost(config());
    context.sandbox = probedSandbox(env);
    context.agent = context.host.agent(context.sandbox);
  });
  afterAll(() => endProcesses(context.sandbox.workingDirectory));
  return context;
}

export const refIn = (text: string, line: string) => {
  const ref = text
    .split('\n')
    .find((candidate) => candidate.includes(line) && candidate.includes('[ref='))
    ?.match(/\[ref=(\w+)\]/)?.[1];
  if (!ref) throw new Error(`No ref for ${line} in:\n${text}`);
  return ref;
};

export async function endAllProcesses() {
  for (const directory of directories) await endProcesses(directory);
}

afterAll(async () => {
  await endAllProcesses();
  await Promise.all(apps.map((app) => app.close()));
});
