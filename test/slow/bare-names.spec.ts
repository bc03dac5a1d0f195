import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { fileServices } from '../support/chat';
import { useAgent } from '../support/platform';
import { useSite } from '../support/site';
import { stateDirOf } from '../support/state';

const site = useSite();
const t = useAgent();
let folder: string;
beforeAll(async () => {
  await t.agent.ok(`open ${site.page('<h1>工资单</h1><input type=file aria-label=附件>')}`);
  folder = (await t.agent.ok('folder')).trim();
});

test('`folder` is private, and differs for each conversation', async () => {
  expect(folder.startsWith(stateDirOf(t.sandbox))).toBe(true);
  const others = (await t.host.agent(t.sandbox).ok('folder')).trim();
  expect(others).not.toBe(folder);
  expect(readdirSync(others)).toEqual([]);
});

test.each([
  ['screenshot --filename=工资单.png', '工资单.png'],
  ['screenshot --annotate --filename marked.png', 'marked.png'],
  ['pdf --filename=page.pdf', 'page.pdf'],
  ['snapshot --filename=page.yml', 'page.yml'],
  ['snapshot --interactive-only --filename=controls.yml', 'controls.yml'],
  ['find 工资单 --filename=found.txt', 'found.txt'],
  ['eval document.body.innerText --filename=text.json', 'text.json'],
  ['response-body 1 --filename=body.html', 'body.html'],
  ['video-start film.webm && playwright-cli reload && playwright-cli video-stop', 'film.webm'],
])('`%s` writes a private file, and prints its path', async (words, name) => {
  const result = await t.agent.ok(words);
  expect(result).toContain(`${folder}/${name}`);
  expect(result).not.toContain('Every user');
  expect(existsSync(`${folder}/${name}`)).toBe(true);
  expect(readdirSync(t.sandbox.workingDirectory)).toEqual(['.agentxin']);
});

test('the commands that read a file find it by the same name', async () => {
  const { capabilities, stored } = fileServices();
  const conversation = t.agent.runtime.configurable.thread_id;
  await t.agent.ok('pdf --filename=单据.pdf');
  expect(await t.agent.ok('read 单据.pdf')).toContain('工');
  await t.host.agent(t.sandbox, { conversation, capabilities }).ok('share 单据.pdf');
  expect(stored).toMatchObject([{ fileName: '单据.pdf' }]);
  await t.agent.ok('fill-form name=附件 单据.pdf');
  expect(await t.agent.value(`document.querySelector('input').files[0].size`)).toBe(
    stored[0].buffer.length,
  );
  await t.agent.ok('reload && playwright-cli click name=附件 && playwright-cli upload 单据.pdf');
  expect(await t.agent.value(`document.querySelector('input').files[0].name`)).toBe('单据.pdf');
});

test('a name that is in both places is refused, with the path of each', async () => {
  writeFileSync(`${folder}/code.js`, `() => 'private'`);
  writeFileSync(t.sandbox.path('code.js'), `() => 'public'`);
  const refusal = await t.agent.fails('run-code --filename=code.js');
  expect(refusal).toContain(`${folder}/code.js`);
  expect(refusal).toContain('./code.js');
  expect(await t.agent.ok('--raw run-code --filename=./code.js')).toBe('"public"\n');
});

test('a new profile is private, and one that is in the workspace already is still used', async () => {
  mkdirSync(t.sandbox.path('earlier'));
  for (const name of ['fresh', 'earlier'])
    await t.agent.ok(`-s=${name} open --profile=${name} && playwright-cli -s=${name} close`);
  expect(existsSync(`${folder}/fresh/Default`)).toBe(true);
  expect(existsSync(t.sandbox.path('fresh'))).toBe(false);
  expect(existsSync(t.sandbox.path('earlier/Default'))).toBe(true);
});
