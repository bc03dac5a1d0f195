import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import {
  bootHost,
  endAllProcesses,
  makeSandbox,
  pathWith,
  probedSandbox,
  tempDir,
} from '../support/platform';
import { daemonsUnder, eventually } from '../support/processes';
import { closedPort, useSite } from '../support/site';

const site = useSite();
const TOKEN = 'pool-token-123';
afterEach(endAllProcesses);

/** A real pool, behind a gateway that wants the token and can drop its connections. */
async function startPool(protocol: string) {
  const pool = probedSandbox();
  const agent = (await bootHost()).agent(pool);
  const launch =
    protocol === 'cdp'
      ? '"$CHROMIUM_PATH" --headless --no-sandbox --disable-background-networking --disable-component-update --remote-debugging-port=0 --user-data-dir=profile'
      : `node -e "require(\\"playwright-core\\").chromium.launchServer({ host: \\"127.0.0.1\\", executablePath: process.env.CHROMIUM_PATH }).then((server) => console.log(server.wsEndpoint()))"`;
  const started = await agent.sh(
    `TMPDIR=$PWD playwright-cli exec -- sh -c '${launch}' >pool.log 2>&1 & until grep -so 'ws://.*' pool.log; do sleep 0.1; done`,
    { timeout_sec: 60 },
  );
  const endpoint = new URL(started.trim());
  const port = Number(endpoint.port);
  const sockets = new Set<Socket>();
  const gateway = createServer((client) => {
    sockets.add(client.on('error', () => undefined));
    client.once('data', (head) => {
      if (!head.includes(TOKEN))
        return void client.end('HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n');
      if (head.includes('/full'))
        return void client.end('HTTP/1.1 429 Too Many Requests\r\nContent-Length: 0\r\n\r\n');
      const upstream = connect(port, '127.0.0.1').on('error', () => undefined);
      sockets.add(upstream);
      upstream.write(String(head).replace('/pool', endpoint.pathname));
      client.pipe(upstream).pipe(client);
      // `pipe` does not pass on a reset, and Chromium holds each new page until every connected debugger has resumed it.
      client.on('close', () => upstream.destroy());
    });
  });
  await once(gateway.listen(0, '127.0.0.1').unref(), 'listening');
  endpoint.port = String((gateway.address() as any).port);
  return { endpoint: endpoint.href, drop: () => sockets.forEach((socket) => socket.destroy()) };
}

test.each(['playwright', 'cdp'])('a %s pool runs the browsers', async (protocol) => {
  const { endpoint, drop } = await startPool(protocol);
  const sandbox = makeSandbox({ env: { PATH: pathWith('node') } });
  const host = await bootHost({
    remoteBrowser: { endpoint, headers: `Authorization: Bearer ${TOKEN}` },
  });
  const [ada, bob] = [host.agent(sandbox), host.agent(sandbox)];
  await ada.ok(`open '${site.url}/login?user=ada'`);
  expect(
    JSON.parse(sandbox.read('.agentxin/.playwright-cli-bootstrap.json')).browser,
  ).toBeUndefined();
  expect(await bob.ok(`open ${site.url}/whoami`)).toContain('I am nobody');
  expect(await ada.ok('tab-new /whoami')).toContain('I am ada');
  expect((await bob.ok('tab-list')).match(/id=t/g)).toHaveLength(1);
  expect(await ada.ok('config-print')).not.toContain(TOKEN);
  for (const agent of [ada, bob]) {
    await agent.ok(`eval "() => { window.answer = confirm('Sure?') }"`);
    await agent.ok('dialog-accept');
    expect(await agent.value('window.answer')).toBe(true);
  }

  drop();
  await eventually(() => !daemonsUnder(sandbox.workingDirectory).length);
  expect(await ada.ok('snapshot')).toMatch(/I am ada[^]*was restarted/);
  await ada.ok('close');

  expect(await ada.with({ allowedOrigins: 'example.com' }).fails('open')).toContain(
    '[POLICY_UNENFORCEABLE]',
  );
  const wrong = await bootHost({
    remoteBrowser: { endpoint, headers: { Authorization: 'Bearer expired' } },
  });
  expect(await wrong.agent(sandbox).fails('open')).toMatch(/\[REMOTE_REFUSED\].*HTTP 401/);
  const down = await bootHost({
    remoteBrowser: { endpoint: `ws://127.0.0.1:${await closedPort()}/`, protocol },
  });
  expect(await down.agent(sandbox).fails('open')).toContain('[REMOTE_UNREACHABLE]');
  drop();
});

test('a CDP pool is known without being named, says when it is full, and owns up to a download that it keeps', async () => {
  const { origin } = new URL((await startPool('cdp')).endpoint);
  const agentAt = async (path: string) => {
    const remoteBrowser = { endpoint: origin + path, headers: `Authorization: Bearer ${TOKEN}` };
    return (await bootHost({ remoteBrowser })).agent(sandbox);
  };
  // The pool's files never reach the sandbox's disk.
  const fault = join(tempDir(), 'fault.cjs');
  writeFileSync(
    fault,
    `const { promises } = require('fs'); promises.copyFile = (_, to) => promises.readFile('/nonexistent')`,
  );
  const sandbox = makeSandbox({ env: { NODE_OPTIONS: `--require=${fault}` } });
  expect(await (await agentAt('/full')).fails('open')).toMatch(
    /\[REMOTE_BUSY\].*429[^]*Wait a minute/,
  );
  const agent = await agentAt('/pool');
  await agent.ok(`open ${site.page('<a href=/download>Get</a>')}`);
  expect(await agent.ok('click name=Get')).toContain('The remote browser has it on its own disk');
});
