import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { makeAuthority, serveTls } from '../support/authority';
import { bootHost, endAllProcesses, probedSandbox } from '../support/platform';

afterEach(endAllProcesses);

const hello = (request: any, response: any) =>
  response.end(`Hello ${request.socket.getPeerCertificate().subject?.CN ?? 'nobody'}`);

test.each([{}, { allowedOrigins: '127.0.0.1' }])(
  'one site gets its certificate, and every site is still checked (%j)',
  async (policy) => {
    const [ours, theirs] = [makeAuthority('Ours'), makeAuthority('Theirs')];
    const mutualTls = () => serveTls({ ...ours.issue(), ca: ours.pem, requestCert: true }, hello);
    const [mutual, unlisted, refusing] = [await mutualTls(), await mutualTls(), await mutualTls()];
    const [stranger, impostor] = [
      await serveTls(theirs.issue(), hello),
      await serveTls(theirs.issue(), hello),
    ];
    const clientCertificates = [
      { origin: mutual, ...ours.issue() },
      { origin: impostor, ...ours.issue() },
      { origin: refusing, ...theirs.issue() },
    ];
    const config = {
      caCertificates: ours.pem,
      contextOptions: { clientCertificates },

      ...policy,
    };
    const agent = (await bootHost(config)).agent(probedSandbox());

    expect(await agent.ok(`open ${mutual}`)).toContain('Hello issued');
    for (const url of [stranger, impostor])
      expect(await agent.fails(`goto ${url}`)).toContain('[CERTIFICATE_UNTRUSTED]');
    expect(await agent.fails(`goto ${unlisted}`)).toMatch(
      /\[CLIENT_CERTIFICATE_NEEDED\][^]*contextOptions/,
    );
    expect(await agent.fails(`goto ${refusing}`)).not.toContain('Hello');
  },
);

test("it goes through the admin's proxy too, and serves Playwright's own requests", async () => {
  const ours = makeAuthority('Ours');
  const { port } = new URL(
    await serveTls({ ...ours.issue('DNS:erp.test'), ca: ours.pem, requestCert: true }, hello),
  );
  const tunnel = createServer().on('connect', (_, socket) => {
    socket.on('error', () => undefined).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(Number(port), '127.0.0.1').on('error', () => undefined)).pipe(socket);
  });
  await once(tunnel.listen(0, '127.0.0.1').unref(), 'listening');
  const host = await bootHost({
    proxy: `http://127.0.0.1:${(tunnel.address() as any).port}`,
    caCertificates: ours.pem,
    contextOptions: { clientCertificates: [{ origin: 'https://erp.test', ...ours.issue() }] },
  });
  const agent = host.agent(probedSandbox());
  expect(await agent.ok('open https://erp.test')).toContain('Hello issued');
  expect(
    await agent.ok(`run-code 'async page => (await page.request.get(page.url())).text()'`),
  ).toContain('"Hello issued"');
});

test('a remote browser, which would check no site at all, is refused', async () => {
  const clientCertificates = [{ origin: 'https://erp.test', ...makeAuthority('Ours').issue() }];
  const host = await bootHost({
    remoteBrowser: 'ws://127.0.0.1:9',
    contextOptions: { clientCertificates },
  });
  expect(await host.agent(probedSandbox()).fails('open')).toMatch(
    /\[CONFIG_INVALID\] clientCertificates/,
  );
});
