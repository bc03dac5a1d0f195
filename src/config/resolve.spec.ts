import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import { REMEDIES } from '../shared/text/error-codes';
import { workspaceOf } from '../shared/protocol/layout';
import { TESTED_CLI_VERSION } from '../shared/protocol/settings';
import { scopeOf } from '../sandbox/session/deployment';
import { readLayer } from './layer';
import { formSchema, OPTION_LIST } from './options';
import { configFailure, resolveConfig, settingsFor } from './resolve';

const resolve = (plugin: unknown, middleware?: unknown, environment = {}) =>
  resolveConfig(environment, readLayer('plugin', plugin), readLayer('middleware', middleware));
const rules = (name: string, typed: unknown) => (resolve({ [name]: typed }).values as any)[name];

test('each layer beats the weaker ones, and a blank masks nothing', () => {
  const environment = { PLAYWRIGHT_CLI_VERSION: '0.1.1' };
  expect(resolve({}, undefined).values.cliVersion).toBe('latest');
  expect(resolve({ cliVersion: ' ' }, { cliVersion: null }, environment).values.cliVersion).toBe(
    '0.1.1',
  );
  expect(resolve({ cliVersion: '0.1.2' }, { cliVersion: '' }, environment).values.cliVersion).toBe(
    '0.1.2',
  );
  expect(
    resolve({ cliVersion: '0.1.2' }, { cliVersion: '0.1.3' }, environment).values.cliVersion,
  ).toBe('0.1.3');
});

test('what a console form sends means what the admin meant', () => {
  const { values, problems } = resolve({
    cliVersion: ' v0.1.22 ',
    skillsDir: '/workspace/skills// ',
    maxOutputChars: ' 30,000',
    recordVideo: 'TRUE',
    npmRegistry: 'https://npm.example.com/',
    secrets: [{ name: '', value: null }],
    remoteBrowser: { endpoint: '' },
    allowedOrigins: [],
    unrelated: 1,
  });
  expect(problems).toEqual([]);
  expect(values).toMatchObject({
    cliVersion: '0.1.22',
    skillsDir: '/workspace/skills',
    maxOutputChars: 30000,
    recordVideo: true,
    npmRegistry: 'https://npm.example.com',
    secrets: undefined,
    remoteBrowser: undefined,
  });
});

test('a wrong value names its field, its layer and an example, but not the value', () => {
  const config = resolve(
    { proxy: 'ada:hunter2@proxy', alowed: 1, blockedOrigin: 'a.test' },
    { cliVersion: '1; rm -rf /', secrets: [{ name: 'a' }] },
    { PLAYWRIGHT_SKILLS_DIR: 'relative' },
  );
  expect(configFailure(config)?.reason().split('\n')).toEqual([
    'skillsDir (PLAYWRIGHT_SKILLS_DIR) in the environment must be an absolute path below /. Example: /workspace/skills/browser',
    "blockedOrigin in the plugin's config is not an option; write blockedOrigins.",
    "proxy in the plugin's config must be a URL that starts with http:// or https://. Example: http://proxy.example.com:3128",
    "cliVersion in the middleware's options must be an exact version or an npm tag. Example: 0.1.22",
    expect.stringContaining("secrets in the middleware's options belongs in the plugin's config"),
  ]);
});

test.each([
  [undefined, '/workspace'],
  ['/workspace/project', '/workspace'],
  ['/workspace2/', '/workspace2'],
  ['/data/volume', '/data/volume'],
])('a sandbox in %s has the workspace %s', (directory, workspace) => {
  expect(settingsFor(resolve({}), workspaceOf(directory)).skillsDir).toBe(
    `${workspace}/.agentxin/skills/playwright-cli`,
  );
});

describe('origins', () => {
  test.each<[unknown, string[]]>([
    [
      '\uFEFFExample.COM.\r\n*.example.com, localhost:3000；a.test:*',
      ['example.com', '*.example.com', 'localhost:3000', 'a.test'],
    ],
    [
      ['https://ada@Shop.example.com/a,b?c=1,2#d', ' bücher.example '],
      ['shop.example.com:443', 'xn--bcher-kva.example'],
    ],
    ['http://a.test/,b.test, http://c.test:8080/x', ['a.test:80', 'b.test', 'c.test:8080']],
    ['# ours\n- "a.test" # shop\n- ::1\n[::1]:80', ['a.test', '[::1]', '[::1]:80']],
    ['["a.test", "例え.テスト"]', ['a.test', 'xn--r8jz45g.xn--zckzah']],
  ])('%j', (typed, expected) => {
    expect(
      rules('allowedOrigins', typed).map(({ host, port }: any) =>
        [host, port].filter(Boolean).join(':'),
      ),
    ).toEqual(expected);
  });

  test('a pasted URL blocks its whole host', () => {
    expect(rules('blockedOrigins', 'https://bad.example/page')).toEqual([{ host: 'bad.example' }]);
  });

  test.each([
    'exa*mple.com',
    'a.test:99999',
    '3000',
    '10.0.0.0/8',
    'ftp://a.test',
    'a..b',
    ',',
    '# only a comment',
    [7],
    { a: 1 },
  ])('%j closes the browser', (typed) => {
    expect(configFailure(resolve({ allowedOrigins: typed }))?.code).toBe('CONFIG_INVALID');
  });
});

test.each<[object, object, string[]]>([
  [{}, {}, []],
  [{ blockedOrigins: 'a.test' }, {}, ['run-code', 'attach']],
  [
    { secrets: [{ name: 'a', value: 'long', origins: 'a.test' }], deniedCapabilities: [] },
    {},
    ['run-code', 'attach'],
  ],
  [{ blockedOrigins: 'a.test', deniedCapabilities: 'none' }, {}, []],
  [
    { blockedOrigins: 'a.test', deniedCapabilities: 'eval' },
    { deniedCapabilities: 'upload' },
    ['run-code', 'eval', 'upload', 'attach'],
  ],
  [{ blockedWrites: 'a.test', deniedCapabilities: 'upload' }, {}, ['run-code', 'upload', 'attach']],
  [
    { deniedCapabilities: 'upload' },
    { confirmControls: '删除' },
    ['run-code', 'eval', 'upload', 'attach'],
  ],
  [{ blockedWrites: 'a.test', deniedCapabilities: 'None，upload' }, {}, ['upload']],
  [{ deniedCapabilities: 'upload' }, {}, ['upload']],
  [{ blockedOrigins: 'a.test' }, { deniedCapabilities: 'none' }, ['run-code', 'attach']],
  [{}, { allowedOrigins: 'a.test' }, ['run-code', 'attach']],
])('%j under %j denies %j', (plugin, middleware, denied) => {
  expect(resolve(plugin, middleware).policy.denied).toEqual(denied);
});

test('a middleware cannot switch blockPrivateNetworks off', () => {
  expect(
    resolve({ blockPrivateNetworks: true }, { blockPrivateNetworks: false }).policy
      .blockPrivateNetworks,
  ).toBe(true);
});

test('the folder of saved logins keeps its name, whatever the order of entries or the value of a secret', () => {
  const scope = (origins: string, value: string) =>
    scopeOf(
      settingsFor(
        resolve({ allowedOrigins: origins, secrets: [{ name: 'a', value, origins }] }),
        '/workspace',
      ),
    );
  expect([scope('a.test b.test', 'first'), scope('b.test a.test', 'second')]).toEqual([
    'b6bb3146',
    'b6bb3146',
  ]);
  expect(scopeOf(settingsFor(resolve({ baseUrl: 'http://a.test' }), '/workspace'))).toBe('open');
});

test.each([
  ['upload', 'fc98e041'],
  ['none, upload', 'fc98e041'],
])('the folder of saved logins keeps its name with deniedCapabilities %j', (list, scope) => {
  const config = resolve({ blockedOrigins: 'a.test', deniedCapabilities: list });
  expect(scopeOf(settingsFor(config, '/workspace'))).toBe(scope);
});

test.each([
  '* a.test\n* b.test',
  ' • a.test\r\n •b.test',
  '1. a.test\n2) b.test',
  '1、a.test\n（2）b.test',
  '+ a.test\n– b.test',
])('the bullets and numbers of %j are not entries', (typed) => {
  expect(rules('allowedOrigins', typed)).toEqual([{ host: 'a.test' }, { host: 'b.test' }]);
});

test('a bare * means every site only when it stands alone', () => {
  expect(rules('allowedOrigins', '*')).toEqual([{ host: '*' }]);
  for (const typed of ['a.test, *', 'a.test\n*\nb.test', ['*', 'a.test'], '* a.test * b.test'])
    expect(configFailure(resolve({ allowedOrigins: typed }))?.reason()).toContain('a bare *');
});

test.each([
  [{ proxy: { server: 'direct://' } }, 'cannot hold proxy'],
  [{ ignoreHTTPSErrors: true }, 'use the option caCertificates'],
  [{ httpCredentials: { username: 'a', password: 'hunter2' } }, 'needs httpCredentials.origin'],
  [{ extraHTTPHeaders: { Authorization: 'Bearer hunter2' } }, 'would go to every site'],
  ['{"timezoneId": "Tokyo"}', 'wrong or missing timezoneId'],
])('contextOptions refuses %j', (contextOptions, cause) => {
  const reason = configFailure(resolve({ contextOptions }))?.reason();
  expect(reason).toContain(cause);
  expect(reason).not.toContain('hunter2');
});

test('caCertificates reads PEM text whatever became of its line breaks', () => {
  const [pem] = rootCertificates;
  const clean = rules('caCertificates', pem);
  expect(clean).toContain('BEGIN CERTIFICATE');
  for (const lineBreak of ['\r\n', ' ', '\\n', '\n    '])
    expect(rules('caCertificates', `Subject: x\n${pem.replaceAll('\n', lineBreak)}`)).toBe(clean);
  expect(configFailure(resolve({ caCertificates: '/etc/ca.pem' }))?.reason()).toContain(
    'not a file name',
  );
});

test('the version that set-up falls back on is the one that the tests run', () => {
  const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(TESTED_CLI_VERSION).toBe(devDependencies['@playwright/cli']);
});

describe('the schema, the forms and the docs agree', () => {
  test('every example is valid', () => {
    expect(
      // A whole certificate is too long to show.
      OPTION_LIST.filter(([name]) => name !== 'caCertificates').flatMap(
        ([name, { example }]) => readLayer('plugin', { [name]: example }).problems,
      ),
    ).toEqual([]);
  });

  test('the forms have every option in both languages, and no default', () => {
    const { properties } = formSchema('plugin');
    expect(Object.keys(properties)).toEqual(OPTION_LIST.map(([name]) => name));
    for (const field of Object.values<any>(properties))
      expect(`${field.title.zh_Hans}|${field.description.zh_Hans}`).toMatch(
        /[\u4e00-\u9fff].*\|.*[\u4e00-\u9fff]/,
      );
    expect(JSON.stringify(properties)).not.toContain('"default"');
    expect(
      Object.keys(properties).filter((name) => !(name in formSchema('middleware').properties)),
    ).toEqual(['secrets', 'contextOptions', 'rememberLogins', 'loginKey', 'remoteBrowser']);
  });

  test('the form draws a multi-select, and text areas of several rows', () => {
    const properties: any = formSchema('plugin').properties;
    expect(properties.deniedCapabilities.enum).toContain('run-code');
    for (const name of ['allowedOrigins', 'caCertificates'])
      expect(properties[name]['x-ui'].inputs.rows).toBeGreaterThan(1);
  });

  test('docs/options.md has the table', () => {
    const code = (value: unknown) => (value === undefined ? '' : `\`${value}\``);
    const rows = OPTION_LIST.map(
      ([name, { fallback, variable, description, example }]) =>
        `| \`${name}\` | ${code(fallback)} | ${description.en_US}${variable ? ` Environment: \`${variable}\`.` : ''} | ${code(example)} |`,
    );
    expect(readFileSync('docs/options.md', 'utf8')).toContain(`|---|\n${rows.join('\n')}\n\n`);
  });

  test('docs/operating.md has every error code', () => {
    expect(
      [...readFileSync('docs/operating.md', 'utf8').matchAll(/^\| `([A-Z_]+)` \|/gm)]
        .map(([, code]) => code)
        .sort(),
    ).toEqual(Object.keys(REMEDIES).sort());
  });
});
