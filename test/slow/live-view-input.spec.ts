/** The steps that a person is called in for. */
import type { Page } from 'playwright-core';
import { bootHost, probedSandbox, type Agent, type TestSandbox } from '../support/platform';
import { eventually } from '../support/processes';
import { closedPort, useSite } from '../support/site';
import {
  accept,
  handBack,
  linkIn,
  paste,
  PHONE,
  placeOf,
  pressRow,
  promptOf,
  ROWS,
  stateIs,
  useViewer,
} from '../support/viewer';

const site = useSite({
  '/guarded'(request, response) {
    const login = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64').toString();
    if (login === '王芳:p@ss wörd') return '<title>Inside</title>';
    response.writeHead(401, { 'www-authenticate': 'Basic realm="Payroll"' }).end();
  },
});
const { watch, takeControl } = useViewer();
let host: Awaited<ReturnType<typeof bootHost>>;
let sandbox: TestSandbox;
let agent: Agent;

beforeAll(async () => {
  const port = await closedPort();
  host = await bootHost({ liveViewUrl: `http://127.0.0.1:${port}` }, port);
  sandbox = probedSandbox();
});
beforeEach(() => void (agent = host.agent(sandbox)));
afterEach(() => agent.sh('playwright-cli close'));

async function controlOf(html: string, options = {}) {
  await agent.ok(`open ${site.page(ROWS + html)}`);
  return takeControl(linkIn(await agent.ok('view')), options);
}

async function valueAfter(page: Page, expression: string) {
  await handBack(page);
  return agent.value(expression);
}

test('a drop-down is drawn, and a click beside it does not reach the page', async () => {
  const page =
    await controlOf(`<select id=city aria-label=城市 onchange="changes++"><option>北京<option disabled>天津<option>上海</select>
    <button onclick="sent++">Send</button><script>sent = changes = 0</script>`);
  await pressRow(page, 0);
  await promptOf(page).getByRole('listbox', { name: '城市' }).waitFor();
  await pressRow(page, 1);
  await promptOf(page).waitFor({ state: 'hidden' });
  await pressRow(page, 0);
  await promptOf(page).getByRole('option', { name: '上海' }).click();
  expect(await valueAfter(page, '[city.value, changes, sent]')).toEqual(['上海', 1, 0]);
});

test('a date field gets a picker, with its value and its limits', async () => {
  const page = await controlOf(
    '<input id=day type=date aria-label=Day value=2031-01-02 max=2031-12-31>',
  );
  await pressRow(page, 0);
  const picker = promptOf(page).getByLabel('Day');
  expect([await picker.inputValue(), await picker.getAttribute('max')]).toEqual([
    '2031-01-02',
    '2031-12-31',
  ]);
  await picker.fill('2031-03-04');
  await accept(page);
  expect(await valueAfter(page, 'day.value')).toBe('2031-03-04');
});

describe('a file field', () => {
  const FIELD = '<input id=scan type=file>';

  test('takes a file whole, and none over the limit', async () => {
    const page = await controlOf(FIELD);
    await pressRow(page, 0);
    const choose = async (buffer: Buffer) => {
      await promptOf(page)
        .getByLabel('File', { exact: true })
        .setInputFiles({ name: '发票.txt', mimeType: 'text/plain', buffer });
      await accept(page);
    };
    await choose(Buffer.alloc(5 * 1024 * 1024 + 1));
    await page.getByText('over 5 MB, and was not sent').waitFor();
    await choose(Buffer.from('金额'.repeat(20_000)));
    await promptOf(page).waitFor({ state: 'hidden' });
    const held = `async () => [scan.files[0].name, (await scan.files[0].text()) === '金额'.repeat(20000)]`;
    expect(await valueAfter(page, held)).toEqual(['发票.txt', true]);
  });

  test('takes none where uploads are denied', async () => {
    agent = agent.with({ deniedCapabilities: ['upload'] });
    const page = await controlOf(FIELD);
    await pressRow(page, 0);
    await page.getByText('switched uploads off').waitFor();
    expect(await promptOf(page).locator('input').count()).toBe(0);
    await promptOf(page).getByRole('button', { name: 'Cancel' }).click();
    await handBack(page);
  });
});

test('a pasted code fills split boxes', async () => {
  const page =
    await controlOf(`<div id=boxes>${'<input maxlength=1 style="width:80px;height:100px">'.repeat(6)}</div>
    <script>boxes.onpaste = (event) => { event.preventDefault(); [...event.clipboardData.getData('text')].forEach((digit, at) => (boxes.children[at].value = digit)) }</script>`);
  await pressRow(page, 0);
  await paste(page, '481516');
  expect(await valueAfter(page, `[...boxes.children].map((box) => box.value).join()`)).toBe(
    '4,8,1,5,1,6',
  );
});

test('on a phone, two fingers zoom, and one drags a slider', async () => {
  const page = await controlOf('<input id=puzzle type=range value=0 max=600>', PHONE);
  const devtools = await page.context().newCDPSession(page);
  async function gesture(fingersAt: (share: number) => { x: number; y: number }[]) {
    await devtools.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: fingersAt(0),
    });
    for (const share of [0.25, 0.5, 0.75, 1])
      await devtools.send('Input.dispatchTouchEvent', {
        type: 'touchMove',
        touchPoints: fingersAt(share),
      });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  const widthNow = async () => (await page.locator('#screen').boundingBox())!.width;

  const [fitted, middle] = [await widthNow(), await placeOf(page, 200, 150)];
  await gesture((share) =>
    [-1, 1].map((side, id) => ({ id, x: middle.x + side * (20 + 20 * share), y: middle.y })),
  );
  expect(await widthNow()).toBeGreaterThan(fitted * 1.5);

  await page.locator('#stage').evaluate((stage) => stage.scrollTo(0, 0));
  const [from, to] = [await placeOf(page, 8, 50), await placeOf(page, 300, 50)];
  await gesture((share) => [{ x: from.x + (to.x - from.x) * share, y: from.y }]);
  expect(Math.abs((await valueAfter(page, 'Number(puzzle.value)')) - 300)).toBeLessThan(10);
});

describe('input', () => {
  test("waits for the agent's command to end", async () => {
    await agent.ok(`open ${site.page(`${ROWS}<input id=note>`)}`);
    const link = linkIn(await agent.ok('view'));
    const running = agent.sh(`playwright-cli eval "fetch('/stalled').then(() => 1)"`);
    await eventually(() => site.requests.includes('GET /stalled'));
    const page = await watch(link);
    await page.getByRole('button', { name: 'Take control' }).click();
    await stateIs(page, 'finishing a step');
    await pressRow(page, 0);
    await page.keyboard.type('abc');
    site.release();
    await running;
    expect(await valueAfter(page, 'note.value')).toBe('abc');
  });

  test('arrives once and in order when requests and their answers are lost', async () => {
    const page = await controlOf('<input id=note>');
    let count = 0;
    await page.route('**/view/', async (route) => {
      const fault = route.request().postDataJSON().batch ? ++count % 3 : 0;
      if (fault === 2) await route.fetch();
      await (fault ? route.abort() : route.continue());
    });
    await pressRow(page, 0);
    await page.keyboard.type('一二三abcdef', { delay: 60 });
    expect(await valueAfter(page, 'note.value')).toBe('一二三abcdef');
  });

  test('that cannot reach the page is said to be lost', async () => {
    const page = await controlOf(`<input onkeydown="alert('Wait')">`);
    await pressRow(page, 0);
    await page.route(
      '**/view/',
      async (route) => {
        await page.keyboard.type('bc').catch(() => undefined);
        await route.continue();
      },
      { times: 1 },
    );
    await page.keyboard.type('a');
    await page.getByText('did not reach the page').waitFor();
    await accept(page);
    await handBack(page);
  });
});

describe('dialogs', () => {
  test('a prompt has its own default, and a long question is whole', async () => {
    const page = await controlOf(
      `<button onclick="answers = [prompt('First?', 'one'), prompt('Second?', '二'), confirm('长'.repeat(900) + 'End?')]">Ask</button>`,
    );
    await pressRow(page, 0);
    await page.getByRole('alertdialog', { name: 'First?' }).getByRole('textbox').fill('Ada');
    await accept(page);
    await page.getByRole('alertdialog', { name: 'Second?' }).waitFor();
    await accept(page);
    await page.getByText(`${'长'.repeat(900)}End?`).waitFor();
    await accept(page);
    expect(await valueAfter(page, 'answers')).toEqual(['Ada', '二', true]);
  });

  test('a double click answers one', async () => {
    const page = await controlOf(
      `<button onclick="answers = [confirm('First?'), confirm('Again?')]">Ask</button>`,
    );
    await pressRow(page, 0);
    await accept(page);
    await page.getByRole('alertdialog', { name: 'Again?' }).waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await promptOf(page).getByRole('button', { name: 'Cancel' }).click();
    expect(await valueAfter(page, 'answers')).toEqual([true, false]);
  });
});

test('the person answers an HTTP login', async () => {
  const page = await controlOf('<a href=/guarded>Payroll</a>');
  await pressRow(page, 0);
  await promptOf(page).getByLabel('User name').fill('王芳');
  await promptOf(page).getByLabel('Password').fill('p@ss wörd');
  await accept(page);
  await page.locator('#tabs', { hasText: 'Inside' }).waitFor();
  expect(await valueAfter(page, 'location.href')).toBe(`${site.url}/guarded`);
});

test('a download is shown', async () => {
  const page = await controlOf('<a href=/download>Report</a>');
  await pressRow(page, 0);
  expect(await page.locator('#downloads .saved').innerText()).toContain('report.csv');
  await handBack(page);
});

test('a password that the person has typed stays masked when the page shows or logs it', async () => {
  const page =
    await controlOf(`<input id=word type=password aria-label=Password oninput="console.log(this.value)">
    <button onclick="word.type = 'text'; echo.textContent = word.value">Show</button><p id=echo></p>`);
  await pressRow(page, 0);
  await page.keyboard.type('Tr0ub4dor&3');
  await pressRow(page, 1);
  await handBack(page);
  const seen = await agent.sh(
    'playwright-cli snapshot; playwright-cli console; playwright-cli eval word.value; playwright-cli read',
  );
  expect(seen).toContain('<secret>password</secret>');
  expect(seen).not.toContain('Tr0ub4do');
});
