/** Passwords that the agent or a person has typed: in `steps`, in results, and on cards. */
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { StepLog } from '../../src/sandbox/daemon/record-step';
import { Session } from '../../src/sandbox/session/session';
import { NO, startTurn } from '../support/graph';
import { bootHost, probedSandbox, type Agent, type TestSandbox } from '../support/platform';
import { eventually } from '../support/processes';
import { closedPort, useSite } from '../support/site';
import { filesContaining, hibernate, pathsBelow, stateDirOf } from '../support/state';
import { linkIn, post } from '../support/viewer';

const routes = {
  '/sign-in': readFileSync('test/fixtures/cases/steps-password.html', 'utf8'),
  '/save': 'Saved',
};
const [site, guarded] = [useSite(routes), useSite(routes)];
let sandbox: TestSandbox;
let agent: Agent;

async function start(config: object = {}) {
  const port = await closedPort();
  const host = await bootHost({ liveViewUrl: `http://127.0.0.1:${port}`, ...config }, port);
  sandbox = probedSandbox();
  agent = host.agent(sandbox);
  await agent.ok('open');
}
const close = () => agent.sh('playwright-cli close');
const ok = (words: string) => agent.ok(words);
const show = (html: string, on = site) => ok(`goto ${on.page(html)}`);
const scripts = () => ok('steps && playwright-cli steps --code');
const fileOfBrowser = (name: string) =>
  pathsBelow(stateDirOf(sandbox)).find((path) => path.endsWith(name))!;

describe('steps', () => {
  beforeAll(() => start());
  afterAll(close);

  test('a password that was shown first is a variable, and another after a restart is a second one', async () => {
    await ok(`goto ${site.url}/sign-in`);
    await ok('click name=Show');
    await ok('fill name=Password Shown-pass-9');
    await ok('reset');
    await ok(`goto ${site.url}/sign-in`);
    await ok(`fill-form 'name="Payment PIN"' 918273 name=Password Shown-pass-9 name=Note hello`);
    const script = await scripts();
    expect(script).toContain(`fill 'name=Password' "$PASSWORD"`);
    expect(script).toContain(`"$PASSWORD_2" 'name=Password' "$PASSWORD" 'name=Note' hello`);
    expect(script).toContain('fill(process.env.PASSWORD_2)');
    expect(script).not.toMatch(/Shown-pass|918273/);
    expect(filesContaining(stateDirOf(sandbox), 'Shown-pass', '918273')).toEqual([]);
  });

  test('a browser that an earlier release saved goes on with a new variable', async () => {
    await hibernate(agent, sandbox);
    rmSync(fileOfBrowser('passwords.json'));
    await ok(`goto ${site.url}/sign-in`);
    await ok('fill name=Password Third-pass-3');
    expect(await scripts()).toContain(`'name=Password' "$PASSWORD_3"`);
  });

  const PASSWORD = '<input id=a type=password aria-label=甲>';
  test.each([
    ['changes its type', PASSWORD, `a.type = 'text'`],
    ['is replaced', PASSWORD, `a.outerHTML = '<input aria-label=甲>'`],
    [
      'has a twin',
      '<span><input id=a type=password><input id=b hidden aria-label=甲></span>',
      'a.hidden = true; b.hidden = false',
    ],
    [
      'is in a shadow root',
      `<p id=a></p><script>a.attachShadow({ mode: 'open' }).innerHTML = '${PASSWORD}'</script>`,
      `a.shadowRoot.firstChild.type = 'text'`,
    ],
    ['is only named as one', '<input aria-label=甲 placeholder=请输入密码>', ''],
  ])('a shown field that %s takes a password', async (kind, html, onClick) => {
    await show(`${html}<button onclick="${onClick}">显示</button>`);
    await ok('click name=显示');
    await ok(`fill name=甲 '芝麻开门 ${kind}'`);
    await ok('click name=甲');
    await ok(`type $'sesame ${kind}\\n'`);
    expect(await scripts()).not.toMatch(/芝麻|sesame/);
    expect(readFileSync(fileOfBrowser('steps.jsonl'), 'utf8')).not.toMatch(/芝麻|sesame/);
  });

  test('an ordinary field that only turns autofill off keeps its value', async () => {
    await show('<input aria-label=收款人 name=boardingPass autocomplete=new-password>');
    await ok('fill name=收款人 青松物流');
    expect(await scripts()).toContain('青松物流');
  });

  test('of a long log, only the latest steps are in memory, and `steps` has all', async () => {
    await hibernate(agent, sandbox);
    const file = fileOfBrowser('steps.jsonl');
    const last = JSON.parse(readFileSync(file, 'utf8').split('\n').at(-1)!);
    const more = Array.from({ length: 3_000 }, (_, index) => ({
      ...last,
      number: last.number + 1 + index,
      detail: '长'.repeat(1_000),
    }));
    appendFileSync(file, more.map((step) => `\n${JSON.stringify(step)}`).join(''));
    await ok(`goto ${site.url}/`);

    const { latest } = new StepLog(new Session(dirname(file)));
    expect(latest).toHaveLength(200);
    expect(latest.at(-1)).toMatchObject({ verb: 'goto', number: last.number + 3_001 });
    expect(latest.filter((step) => 'replay' in step)).toEqual([]);
    const frame = await (await post(linkIn(await ok('view')))).json();
    expect(frame.steps[0].number).toBe(latest[0].number);
    expect(await ok('steps | grep -c 青松物流')).toMatch(/^3001\b/);
  });
});

describe('a person in the live view', () => {
  beforeAll(() => start());
  afterAll(close);

  /** Each child of the body is a row, a tenth of the page below the last. */
  const ROWS =
    '<style>body { margin: 0 } body > :not(script, style) { display: block; margin: 0; box-sizing: border-box; width: 600px; height: 10vh }</style>';
  const click = (row: number) =>
    ['down', 'up'].map((type) => ({ type, x: 0.05, y: row / 10 + 0.05 }));
  const keys = (words: string) => [...words].map((text) => ({ type: 'text', text }));
  const key = (name: string) => ({ type: 'key', key: name });
  const seen = () => ok('snapshot && playwright-cli read && playwright-cli console');

  async function personDoes(html: string, ...inputs: object[]) {
    await show(ROWS + html);
    const link = linkIn(await ok('view'));
    for (const input of [{ type: 'take' }, ...inputs, { type: 'release' }])
      if (typeof input === 'function') await input();
      else expect((await post(link, [input])).status).toBe(200);
  }

  const SIGN_IN = `<input id=word type=password aria-label=甲 oninput="echo.textContent = 'Typed ' + this.value">
    <button onclick="word.type = 'text'">显示</button><p id=echo></p>`;

  test('a password that was shown first is masked, after hibernation too', async () => {
    await personDoes(SIGN_IN, ...click(1), ...click(0), ...keys('芝麻Tr0ub4&3'));
    const result = await seen();
    expect(result).toContain('Typed <secret>password</secret>');
    expect(result).not.toContain('Tr0ub');

    await ok(`eval 'localStorage.word = word.value'`);
    await hibernate(agent, sandbox);
    await show('<p id=echo></p><script>echo.textContent = "Kept " + localStorage.word</script>');
    expect(await seen()).toContain('Kept <secret>password</secret>');
    expect(filesContaining(dirname(fileOfBrowser('passwords.json')), 'Tr0ub')).toEqual([
      fileOfBrowser('saved.json'),
    ]);
  });

  test('the start of a password is not masked, though Show was pressed halfway', async () => {
    await personDoes(
      `${SIGN_IN}<p>admin and admin1 are users</p>`,
      ...[...click(0), ...keys('admin'), ...click(1), ...click(0)],
      ...[...keys('124'), key('Backspace'), ...keys('3'), key('Enter')],
    );
    const result = await seen();
    expect(result).toContain('admin and admin1 are users');
    expect(result).toContain('Typed <secret>password</secret>');
    expect(result).not.toContain('admin123');
  });

  /** After a click, the page answers nothing until the site is released. */
  const BUSY = `onmouseup="setTimeout(() => { const request = new XMLHttpRequest(); request.open('GET', '/stalled', false); request.send() })"`;
  const whileBusy = (text: string) => [
    () => eventually(() => site.requests.splice(0).includes('GET /stalled')),
    { type: 'text', text },
    () => site.release(),
  ];
  const ECHO = `oninput="echo.textContent = 'Typed ' + this.value"`;

  test('a password is masked when the page is slow, and removes the field at once', async () => {
    await personDoes(
      `<input type=password ${BUSY} oninput="console.log(echo.textContent = 'Typed ' + this.value); this.value = ''; this.remove()"><p id=echo></p>`,
      ...click(0),
      ...whileBusy('slow-密码-77'),
    );
    await ok('wait text:Typed');
    const result = await seen();
    expect(result).toContain('Typed <secret>password</secret>');
    expect(result).not.toContain('slow-');
  });

  test('text that was masked in doubt is shown once it is known to be ordinary', async () => {
    await personDoes(
      `<input ${BUSY} ${ECHO}><p id=echo></p>`,
      ...click(0),
      ...whileBusy('青松物流公司'),
      key('Tab'),
    );
    expect(await seen()).toContain('Typed 青松物流公司');
  });

  test('a password in a closed shadow root is masked', async () => {
    await personDoes(
      `<div id=box></div><p id=echo></p><script>box.attachShadow({ mode: 'closed' }).innerHTML = \`<input type=password style="width: 100%; height: 100%" ${ECHO}>\`</script>`,
      ...click(0),
      ...keys('closed-55'),
    );
    expect(await seen()).toContain('Typed <secret>password</secret>');
  });

  test('a screenshot does not depend on a password that is shown', async () => {
    const pictures: string[] = [];
    for (const text of ['first-secret-1', 'WWWW-other-22']) {
      await personDoes(
        `<input id=word type=password><button onclick="word.type = 'text'">Show</button>`,
        ...[...click(0), { type: 'text', text }, ...click(1)],
      );
      await ok('screenshot --filename=./shown.png');
      pictures.push(readFileSync(sandbox.path('shown.png'), 'base64'));
    }
    expect(pictures[0] === pictures[1]).toBe(true);
  });
});

describe('cards', () => {
  beforeAll(() => start({ confirmWrites: guarded.host, confirmControls: '支付' }));
  afterAll(close);

  async function card() {
    const { questions, resume } = await startTurn(agent, sandbox, 'playwright-cli confirm');
    await resume(NO);
    return questions[0].actionRequests[0].description.replaceAll('\\', '');
  }

  test.each([
    [
      'XML',
      `'/save', '<in><k>' + word.replace('&', '&amp;') + '</k><pwd>stored-9</pwd><boardingPass>LH-440</boardingPass></in>'`,
    ],
    [
      'nested JSON',
      `'/save', JSON.stringify({ boardingPass: 'LH-440', data: JSON.stringify({ k: word, 密码: 'stored-9' }) })`,
    ],
    [
      'an address',
      `'/save?k=' + encodeURIComponent(word) + '&password=stored-9', new URLSearchParams({ boardingPass: 'LH-440', next: '/in?k=' + encodeURIComponent(word) })`,
    ],
  ])('a password inside %s is hidden, and a boarding pass is not', async (_, request) => {
    await show(
      `<input id=field type=password aria-label=甲><button onclick="send(field.value)">Go</button>
      <script>const post = (url, body) => fetch(url, { method: 'POST', body }); send = (word) => post(${request})</script>`,
      guarded,
    );
    await ok(`fill name=甲 '芝麻&sesame"7'`);
    await agent.fails('click name=Go');
    const shown = await card();
    expect(shown).toContain('LH-440');
    expect(shown).toContain('********');
    expect(shown).not.toMatch(/sesame|stored-9/);
  });

  test('the card for a press hides a password that is shown', async () => {
    await show(`<form><input aria-label=金额 value=1250><input id=pin aria-label=甲 type=password value=prefilled-3>
      <button type=button onclick="pin.type = 'text'">显示</button><button>支付</button></form>`);
    await ok('click name=显示');
    await agent.fails('click name=支付');
    const shown = await card();
    expect(shown).toContain('1250');
    expect(shown).not.toContain('prefilled-3');
  });
});
