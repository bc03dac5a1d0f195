import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { StateLayout } from '../../src/shared/protocol/layout';
import { digest } from '../../src/shared/secrets/digest';
import { Session } from '../../src/sandbox/session/session';
import { editedRelease } from '../support/edited-release';
import { bootHost, endAllProcesses, probedSandbox, type TestSandbox } from '../support/platform';
import { daemonsUnder } from '../support/processes';
import { filesContaining, pathsBelow, stateDirOf } from '../support/state';
import { RELEASES, restoreRelease } from './restore';
import { SHOP, useShop } from './shop';

useShop();
afterEach(endAllProcesses);

const CART_IN_DATABASE = `new Promise((resolve) => {
  indexedDB.open('shop').onsuccess = ({ target }) => {
    target.result.transaction('cart').objectStore('cart').get(1).onsuccess = ({ target }) => resolve(target.result);
  };
})`;

/** The browsers of a sandbox, also where release 0.1.0 kept them. */
const sessionsOf = (sandbox: TestSandbox, conversation?: string) =>
  [stateDirOf(sandbox), sandbox.path('.agentxin/playwright-cli')].flatMap((root) =>
    Session.allIn(new StateLayout(root), conversation && digest(conversation)),
  );

/** Records a live daemon of another sandbox as this browser's. wire.spec.ts holds what ends an old one. */
async function lendLiveDaemon(session: Session) {
  const lender = probedSandbox();
  await (await bootHost({ contextOptions: '{"locale": "de"}' })).agent(lender).ok('open');
  const [lent] = sessionsOf(lender);
  copyFileSync(lent.file('endpoint'), session.file('endpoint'));
  mkdirSync(dirname(session.recordFile), { recursive: true });
  const record = { ...lent.record, directory: session.directory };
  writeFileSync(session.recordFile, JSON.stringify(record));
  return lender;
}

test('each release has its fixture', () => {
  expect(RELEASES).toEqual(expect.arrayContaining(['0.1.0', '0.2.0', '0.3.0', '0.4.0']));
});

describe.each(RELEASES)('release %s', (release) => {
  test("every conversation's options, login and profile open whole, and none stays in the workspace", async () => {
    const { sandbox, conversations } = restoreRelease(release);
    const users = Object.keys(conversations).map((name) => `user${name}`);
    const privateIn = (folder: string) =>
      filesContaining(folder, 'hunter2-value', 'greentea', ...users);
    const ourFolder = sandbox.path('.agentxin');
    if (release === '0.1.0') expect(privateIn(ourFolder)).not.toEqual([]);
    await (await bootHost()).agent(sandbox, { conversation: 'newcomer' }).ok('--version');
    expect(privateIn(ourFolder)).toEqual([]);

    for (const [conversation, { config }] of Object.entries(conversations)) {
      const agent = (await bootHost(config)).agent(sandbox, { conversation });
      expect(await agent.ok('goto /whoami')).toContain(`I am user${conversation}`);
      const stored = await agent.ok('localstorage-get cart');
      expect(stored).toContain('greentea');
    }
  });

  test('a daemon that still runs is hibernated, and the browser wakes with our code', async () => {
    const { sandbox } = restoreRelease(release, { probed: true });
    const lender = await lendLiveDaemon(sessionsOf(sandbox, 'plain')[0]);

    const agent = (await bootHost()).agent(sandbox, { conversation: 'plain' });
    expect(await agent.ok('snapshot')).toMatch(/I am userplain[^]*because the plugin was upgraded/);
    expect(daemonsUnder(lender.workingDirectory)).toEqual([]);
    expect(daemonsUnder(sandbox.workingDirectory)).toHaveLength(1);
    expect(await agent.ok('snapshot')).not.toContain('upgraded');
  });

  test("the output is in its conversation's private folder, whole, and a saved login loads", async () => {
    const { sandbox } = restoreRelease(release, { probed: true });
    const contentsOf = (paths: string[]) =>
      Object.fromEntries(
        paths
          .filter((path) => /\/output\/.*\.(png|csv|json)$/.test(path))
          .map((path) => [basename(path), readFileSync(path, 'base64')]),
      );
    const places = [
      sandbox.workingDirectory,
      ...(release === '0.1.0' ? [] : [stateDirOf(sandbox)]),
    ];
    const before = contentsOf(places.flatMap(pathsBelow));
    expect(Object.keys(before).length).toBeGreaterThanOrEqual(3);

    const agent = (await bootHost()).agent(sandbox, { conversation: 'plain' });
    expect(await agent.ok('goto /whoami')).toContain('I am userplain');
    expect(await agent.value(CART_IN_DATABASE)).toBe('绿茶');
    const newFile = /\((\/.*\.pdf)\)/.exec(await agent.ok('pdf'))![1];
    expect(newFile.startsWith(stateDirOf(sandbox))).toBe(true);
    expect(contentsOf(pathsBelow(dirname(newFile)))).toEqual(before);
    expect(contentsOf(pathsBelow(sandbox.workingDirectory))).toEqual({});

    await agent.ok('close');
    expect(await agent.ok(`open ${SHOP}/whoami`)).toContain('I am nobody');
    await agent.ok('state-load login.json');
    expect(await agent.ok('goto /whoami')).toContain('I am userplain');
    expect(await agent.value('localStorage.cart')).toBe('greentea');
    // Release 0.3.0 was the first to save it.
    const hasSessionStorage = !['0.1.0', '0.2.0'].includes(release);
    expect(await agent.value('sessionStorage.step')).toBe(hasSessionStorage ? '结账' : undefined);
  });
});

test.each(RELEASES.filter((release) => !['0.1.0', '0.2.0'].includes(release)))(
  'a login that release %s remembered signs its user in to a new conversation',
  async (release) => {
    const { sandbox, conversations } = restoreRelease(release, { probed: true });
    const agent = (await bootHost(conversations.remembered.config)).agent(sandbox);
    expect(await agent.ok(`open ${SHOP}/whoami`)).toContain('I am userremembered');
    expect(await agent.value('[localStorage.cart, sessionStorage.step]')).toEqual([
      'greentea',
      '结账',
    ]);
    expect(await agent.value(CART_IN_DATABASE)).toBe('绿茶');
  },
);

test.each(RELEASES.filter((release) => !['0.1.0', '0.2.0', '0.3.0'].includes(release)))(
  'a job that release %s saved still runs, and knows the rows that it has sent',
  async (release) => {
    const { sandbox } = restoreRelease(release, { probed: true });
    const agent = (await bootHost()).agent(sandbox, { conversation: 'later' });
    writeFileSync(sandbox.path('orders.csv'), '客户\n青松贸易\n绿洲物流\n远山实业');
    expect(await agent.ok('job-run 下单 orders.csv')).toContain('1 done now, 2 done earlier');
  },
);

test('a verb that only a newer release has works on a browser that was open before it came', async () => {
  const sandbox = probedSandbox();
  const agent = (await bootHost()).agent(sandbox, { conversation: 'chat' });
  await agent.ok(`open '${SHOP}/login?user=ada'`);
  await agent.ok('goto /whoami');

  const host = await editedRelease(sandbox, 's/name: "query"/name: "seek"/');
  const { output } = await sandbox.execute(
    `${host} --conversation=chat run 'playwright-cli seek role=heading'`,
  );
  expect(output).toMatch(/^### Result\n- heading "I am ada"[^]*upgraded/);
});
