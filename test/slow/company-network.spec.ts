import { certificateDatabase } from '../../src/bootstrap/certificate-database';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { programsOnPath } from '../../src/sandbox/system/files';
import { makeAuthority, serveTls } from '../support/authority';
import {
  bootHost,
  endAllProcesses,
  makeSandbox,
  pathWith,
  probedSandbox,
  tempDir,
} from '../support/platform';
import { useRegistry } from '../support/registry';
import { closedPort, useSite } from '../support/site';
import { pathsBelow } from '../support/state';

const registry = useRegistry();
const other = useSite({
  '/private': (request, response) => {
    response.writeHead(401, { 'www-authenticate': 'Basic realm=x' });
    response.end(`Got ${request.headers.authorization}`);
  },
});
const site = useSite({
  '/report': (_, response) => {
    const name = Buffer.from('报告.csv').toString('latin1');
    response.socket!.end(
      `HTTP/1.1 200 OK\r\nContent-Disposition: attachment; filename="${name}"\r\nContent-Length: 4\r\n\r\na,b\n`,
      'latin1',
    );
  },
  '/long-header': (_, response) => {
    response.setHeader('x-long', 'x'.repeat(19_000));
    return '<h1>Long header</h1>';
  },
  '/private': ({ headers }, response) => {
    if (headers.authorization) return `<h1>${headers.authorization} for ${headers['x-team']}</h1>`;
    response.writeHead(401, { 'www-authenticate': 'Basic realm=x' }).end();
  },
});
afterEach(endAllProcesses);

test('an allowed request behaves the same with and without a policy, its errors included', async () => {
  const down = `127.0.0.1:${await closedPort()}`;
  const host = await bootHost();
  const sandbox = probedSandbox();
  for (const options of [{}, { allowedOrigins: [site.host, down] }]) {
    const agent = host.agent(sandbox, { options });
    expect(await agent.fails(`open http://${down}`)).toContain('net::ERR_CONNECTION_REFUSED');
    expect(await agent.fails(`goto https://${down}`)).toContain('net::ERR_CONNECTION_REFUSED');
    expect(await agent.ok(`goto ${site.url}/long-header`)).toContain('heading "Long header"');
    await agent.value(`fetch('http://${down}').catch(() => 0)`);
    expect(await agent.ok('requests')).toContain('net::ERR_CONNECTION_REFUSED');
    await agent.ok(`goto ${site.page('<a href=/report>Get</a>')}`);
    const clicked = await agent.ok('click name=Get');
    expect(readFileSync(/Downloaded file 报告.csv to "(.*)"/.exec(clicked)![1], 'utf8')).toBe(
      'a,b\n',
    );
  }
});

describe('caCertificates', () => {
  test('makes npm and the browser trust an authority without root, and no other bad certificate', async () => {
    const [ours, theirs] = [makeAuthority('Ours'), makeAuthority('Theirs')];
    const hello = (_: unknown, response: any) => response.end('<h1>Intranet</h1>');
    const trusted = await serveTls(ours.issue(), hello);
    const untrusted = [
      await serveTls(theirs.issue(), hello),
      await serveTls(ours.issue('DNS:other.test'), hello),
    ];
    const npmRegistry = await serveTls(ours.issue(), (request, response) =>
      get(registry.site.url + request.url, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!)),
      ),
    );
    const sandbox = makeSandbox({
      unprivileged: true,
      env: { AGENTXIN_PLAYWRIGHT_PREBAKED: '/nonexistent' },
    });
    const agent = (await bootHost({ npmRegistry, caCertificates: ours.pem })).agent(sandbox);
    expect(await agent.ok(`open ${trusted}`)).toContain('Intranet');
    for (const url of untrusted)
      expect(await agent.fails(`goto ${url}`)).toMatch(
        /\[CERTIFICATE_UNTRUSTED\].*ERR_CERT[^]*caCertificates/,
      );
    await agent.ok('close');

    const [executablePath] = programsOnPath('chromium');
    const full = agent.with({ allowedOrigins: '127.0.0.1', executablePath });
    expect(await full.ok(`open ${trusted}`)).toContain('Intranet');
    expect(await full.fails(`goto ${untrusted[0]}`)).toContain('[CERTIFICATE_UNTRUSTED]');
  });
});

test("the image's global npm config applies", async () => {
  const prefix = tempDir();
  writeFileSync(join(prefix, 'npmrc'), `registry=${registry.site.url}\n`);
  await makeSandbox().execute(`mkdir ${prefix}/etc && mv ${prefix}/npmrc ${prefix}/etc`);
  const inherited = Object.keys(process.env).filter((name) => /^npm_/i.test(name));
  const sandbox = makeSandbox({
    env: {
      ...Object.fromEntries(inherited.map((name) => [name, undefined])),
      AGENTXIN_PLAYWRIGHT_PREBAKED: '/nonexistent',
      PREFIX: prefix,
      HOME: tempDir(),
      PATH: pathWith('node', 'npm'),
    },
  });
  registry.gate = () => 403;
  const text = await (await bootHost()).agent(sandbox).fails('--version');
  registry.gate = undefined;
  expect(text).toMatch(new RegExp(`\\[REGISTRY_REFUSED\\].*${registry.site.host}`));
});

test('contextOptions work under a policy, and their credentials are secrets for one origin', async () => {
  const authority = makeAuthority('Ours');
  const mutual = await serveTls(
    { ...authority.issue(), ca: authority.pem, requestCert: true },
    (request: any, response) =>
      response.end(`<h1>Client ${request.socket.getPeerCertificate().subject.CN}</h1>`),
  );
  const contextOptions = JSON.stringify({
    locale: 'fr-FR',
    timezoneId: 'Europe/Paris',
    viewport: { width: 640, height: 480 },
    userAgent: 'Company',
    extraHTTPHeaders: { 'X-Team': 'sales' },
    httpCredentials: { username: 'ada', password: 'basic-password', origin: site.url },
    clientCertificates: [{ origin: mutual, ...authority.issue() }],
  });
  const sandbox = probedSandbox();
  const allowedOrigins = [site.host, other.host, mutual];
  const agent = (
    await bootHost({ contextOptions, allowedOrigins, caCertificates: authority.pem })
  ).agent(sandbox);
  const region =
    '[navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, innerWidth, navigator.userAgent]';

  expect(await agent.ok(`open ${site.url}/private`)).toMatch(/Basic .*<secret>.* for sales/);
  expect(await agent.value(region)).toEqual(['fr-FR', 'Europe/Paris', 640, 'Company']);
  expect(await agent.sh(`playwright-cli goto ${other.url}/private`)).not.toMatch(/Got Basic/);
  expect(await agent.ok(`goto ${mutual}`)).toContain('Client issued');
  expect(await agent.ok('config-print')).not.toMatch(/basic-password|PRIVATE KEY/);
  expect(
    await agent.ok(`goto ${site.page(`<img src="${registry.site.url}/forbidden">`)}`),
  ).toContain('[ORIGIN_BLOCKED]');
  expect(registry.site.requests).not.toContain('GET /forbidden');
  expect(pathsBelow(sandbox.workingDirectory).filter((path) => /\.(key|cert)$/.test(path))).toEqual(
    [],
  );

  await agent.ok(`open ${site.url} --locale=de_DE --timezone=Asia/Tokyo`);
  expect(await agent.value(region)).toEqual(['de-DE', 'Asia/Tokyo', 640, 'Company']);
  expect(await agent.fails('open --timezone=Tokyo')).toContain('Example: --timezone=Asia/Tokyo');
});

test("the image's own authorities stay trusted beside caCertificates", async () => {
  const [image, added] = [makeAuthority('Image'), makeAuthority('Added')];
  const HOME = tempDir();
  mkdirSync(join(HOME, '.pki/nssdb'), { recursive: true });
  writeFileSync(join(HOME, '.pki/nssdb/cert9.db'), await certificateDatabase(image.pem));
  const agent = (await bootHost({ caCertificates: added.pem })).agent(probedSandbox({ HOME }));
  for (const authority of [image, added]) {
    const url = await serveTls(authority.issue(), (_, response) => response.end('Intranet'));
    expect(await agent.ok(`open ${url}`)).toContain('Intranet');
  }
});

describe("the image's proxy variables", () => {
  const proxy = useSite({ '/whoami': () => '<h1>Through the proxy</h1>' });
  // 0.0.0.0 reaches this machine, but is not among the addresses that always go direct.
  const intranet = () => `http://0.0.0.0:${site.port}/whoami`;
  const allowedOrigins = '0.0.0.0';

  test.each([{}, { allowedOrigins }])(
    'NO_PROXY exempts a site from the option proxy (%j)',
    async (policy) => {
      const host = await bootHost({ proxy: proxy.url, ...policy });
      const openWith = (no_proxy: string) =>
        host.agent(probedSandbox({ no_proxy })).ok(`open ${intranet()}`);
      expect(await openWith('other.test')).toContain('Through the proxy');
      expect(await openWith('.other.test, 0.0.0.0/8')).toContain('I am nobody');
    },
  );

  test("an origin policy keeps to the image's proxy, and not to one that the agent names", async () => {
    const agent = (await bootHost({ allowedOrigins })).agent(
      probedSandbox({ http_proxy: proxy.url, no_proxy: 'other.test' }),
    );
    expect(await agent.sh(`no_proxy='*' http_proxy= playwright-cli open ${intranet()}`)).toContain(
      'Through the proxy',
    );
  });
});
