// `npm run record:release` stores what this checkout writes for its users, as the fixture of its version.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LOGIN_VARIABLE } from '../../src/shared/protocol/caller';
import { Vault } from '../../src/sandbox/session/vault';
import { bootHost, makeSandbox, tempDir } from '../support/platform';
import { daemonsUnder, eventually } from '../support/processes';
import { stateDirOf } from '../support/state';
import { SHOP, useShop } from './shop';

useShop();

/** One conversation each. A policy has a part in the name of its browser's folder. */
const CONVERSATIONS = {
  plain: { config: {} },
  profile: { config: {}, flags: '--persistent' },
  guarded: {
    config: {
      secrets: [{ name: 'shop', value: 'hunter2-value', origins: SHOP }],
      allowedOrigins: SHOP,
      deniedCapabilities: 'upload',
    },
  },
  asking: { config: { confirmWrites: `127.0.0.1, !${SHOP}/search`, deniedCapabilities: 'upload' } },
  remembered: { config: { rememberLogins: '127.0.0.1', loginKey: 'nine harbour lanterns' } },
};

const STEPS_THAT_STORE = [
  'click name=Get',
  'screenshot',
  'state-save',
  'state-save login.json',
  `open ${SHOP}/order`,
  'fill name=客户 青松贸易 --submit',
  'job-save 下单 客户=青松贸易',
  'job-run 下单 客户=绿洲物流',
];

const PROGRAMS_AND_CACHES = ['runtime', 'cache', 'skills', 'bin', '*Cache', 'daemon.log'];

/** A remembered login lapses after 30 days without use, and a fixture must not. */
async function markAsUsedForGood(loginVariable: string, stateDir: string) {
  process.env[LOGIN_VARIABLE] = loginVariable;
  const vault = Vault.ofCaller({ stateDir, settings: { rememberLogins: [] } } as any)!;
  await vault.change(({ usedAt }) => {
    for (const site of Object.keys(usedAt)) usedAt[site] = Date.UTC(2200, 0);
  });
}

test('record', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const archive = resolve(`test/fixtures/releases/${version}.tar.gz`);
  if (existsSync(archive))
    throw new Error(`Release ${version} is recorded. Set the new version in package.json first.`);

  const sandbox = makeSandbox();
  const workspace = sandbox.workingDirectory;
  const stateDir = stateDirOf(sandbox);
  for (const [conversation, { config, flags = '' }] of Object.entries<any>(CONVERSATIONS)) {
    const agent = (await bootHost(config)).agent(sandbox, { conversation });
    await agent.ok(`open '${SHOP}/login?user=user${conversation}' ${flags}`);
    await agent.ok('wait text:Stored');
    if (conversation === 'plain') for (const step of STEPS_THAT_STORE) await agent.ok(step);
    await agent.ok('goto /whoami');
    const said = await agent.sh(`playwright-cli --version; echo "$${LOGIN_VARIABLE}" | rev`);
    await agent.with({ idleTimeoutSec: 1 }).ok('tab-list');
    await eventually(() => !daemonsUnder(workspace).length);
    const loginVariable = /\w{32}:\w{64}/.exec([...said].reverse().join(''))?.[0];
    if (loginVariable) await markAsUsedForGood(loginVariable, stateDir);
  }

  const stage = tempDir();
  cpSync(workspace, join(stage, 'workspace'), { recursive: true });
  if (existsSync(stateDir)) cpSync(stateDir, join(stage, 'state'), { recursive: true });
  const manifest = { workspace, stateDir, conversations: CONVERSATIONS };
  writeFileSync(join(stage, 'manifest.json'), JSON.stringify(manifest));
  const exclusions = PROGRAMS_AND_CACHES.map((name) => `--exclude=${name}`);
  execFileSync('tar', ['-czf', archive, ...exclusions, '-C', stage, '.']);
  expect(existsSync(archive)).toBe(true);
});
