/** What a person expects of a browser, done through the view. */
import type { Page } from 'playwright-core';
import { probedSandbox } from '../support/platform';
import { eventually } from '../support/processes';
import {
  accept,
  handBack,
  placeOf,
  pressRow,
  promptOf,
  ROWS,
  stateIs,
  useViewer,
} from '../support/viewer';
import { useWatchedSite } from '../support/watched-site';

const { t, site, newLink } = useWatchedSite();
const { takeControl, watch } = useViewer();
const CHINESE = { locale: 'zh-CN' };

async function controlOf(html: string, options = {}) {
  await t.agent.ok(`goto ${site.page(ROWS + html)}`);
  return takeControl(await newLink(), options);
}

async function valueAfter(page: Page, expression: string) {
  await handBack(page);
  return t.agent.value(expression);
}

const choose = (page: Page, name: string) =>
  promptOf(page).getByRole('option', { name, exact: true }).click();

test("a dialog in a popup's opener comes to the front", async () => {
  const popup = site.page(
    `${ROWS}<title>Chooser</title><button onclick="opener.ask()">Pick</button>`,
  );
  const page = await controlOf(
    `<button onclick="window.open('${popup.replaceAll("'", '')}')">Open</button><script>ask = () => (window.answer = confirm('确定选用吗？'))</script>`,
  );
  await pressRow(page, 0);
  await page.locator('#tabs [aria-current=true]', { hasText: 'Chooser' }).waitFor();
  await pressRow(page, 0);
  await page.getByRole('alertdialog', { name: '确定选用吗？' }).waitFor();
  await accept(page);
  expect(await valueAfter(page, 'answer')).toBe(true);
});

describe('a drop-down', () => {
  test('of size 1 has its groups and no hidden option, and takes the choice', async () => {
    const page = await controlOf(`<select id=city size=1 aria-label=城市><option hidden>请选择
      <optgroup label=华北><option>北京<option style="display:none">旧址</optgroup>
      <optgroup label=停用 hidden><option>热河</optgroup><optgroup label=华东><option>上海</select>`);
    await pressRow(page, 0);
    await promptOf(page).locator('optgroup[label=华东]').getByText('上海').waitFor();
    expect(await promptOf(page).getByRole('option').allInnerTexts()).toEqual(['北京', '上海']);
    await choose(page, '上海');
    expect(await valueAfter(page, 'city.value')).toBe('上海');
  });

  test('in a frame opens although the page is busy', async () => {
    const page = await controlOf(
      `<iframe srcdoc="<select style='width:400px;height:80px'><option>甲<option>乙</select>"></iframe>
      <button onclick="setTimeout(() => { const request = new XMLHttpRequest(); request.open('GET', '/stalled', false); request.send() })">Work</button>`,
    );
    await pressRow(page, 1);
    await eventually(() => site.requests.includes('GET /stalled'));
    const pressed = page.waitForRequest((request) => /"down"/.test(request.postData() ?? ''));
    await pressRow(page, 0);
    await pressed;
    // The second of these pictures has waited for the page in vain, from after the press.
    for (let count = 0; count < 2; count++)
      await page.waitForResponse((response) => !response.request().postDataJSON().batch);
    site.release();
    await choose(page, '乙');
    const chosen = `frames[0].document.querySelector('select').value`;
    expect(await valueAfter(page, chosen)).toBe('乙');
  });

  test('of very many options says how many are left out, and finds them', async () => {
    const page = await controlOf(
      `<select id=client aria-label=客户></select><script>for (let n = 1; n <= 2500; n++) client.add(new Option('客户 ' + n, n))</script>`,
      CHINESE,
    );
    await pressRow(page, 0);
    await page.getByText('另有 1,500 项未列出').waitFor();
    await page.getByRole('searchbox').fill('２４９９');
    await page.keyboard.press('Enter');
    await choose(page, '客户 2499');
    expect(await valueAfter(page, 'client.value')).toBe('2499');
  });

  test('says so when the page no longer takes the choice', async () => {
    const page = await controlOf(
      `<select onfocus="this.options[1].remove(); this.onfocus = null"><option>甲<option>乙</select>`,
    );
    await pressRow(page, 0);
    await choose(page, '乙');
    await page.getByText('did not reach the page').waitFor();
    await handBack(page);
  });
});

test('`showPicker()` opens a picker', async () => {
  const page = await controlOf(`<button onclick="day.showPicker()">Day</button>
    <button onclick="setTimeout(() => kind.showPicker(), 200)">Kind</button><button onclick="ink.showPicker()">Ink</button><input id=note>
    <input id=day type=date aria-label=日期 style="opacity:0;width:0"><select id=kind><option>茶<option>咖啡</select><input id=ink type=color aria-label=颜色>`);
  await pressRow(page, 0);
  await promptOf(page).getByLabel('日期').fill('2031-03-04');
  await accept(page);
  await pressRow(page, 1);
  await choose(page, '咖啡');
  await pressRow(page, 2);
  await promptOf(page).getByLabel('颜色').fill('#112233');
  await accept(page);
  await pressRow(page, 3);
  await page.keyboard.type('ok');
  expect(await valueAfter(page, '[day.value, kind.value, ink.value, note.value]')).toEqual([
    '2031-03-04',
    '咖啡',
    '#112233',
    'ok',
  ]);
});

test("a datalist's suggestions follow the typing, and do not stand in its way", async () => {
  const page = await controlOf(`<input id=one list=cities aria-label=城市><input id=two list=cities>
    <input id=three list=cities><button onclick="two.showPicker()">More</button><datalist id=cities><option>北京<option>南京<option value=上海>沪</datalist>`);
  const offers = (names: string[]) =>
    eventually(
      async () => `${await promptOf(page).getByRole('option').allInnerTexts()}` === `${names}`,
    );
  await pressRow(page, 0);
  await offers(['北京', '南京', '上海 (沪)']);
  await page.keyboard.type('京');
  await offers(['北京', '南京']);
  await choose(page, '南京');
  await pressRow(page, 3);
  await offers(['北京', '南京', '上海 (沪)']);
  await page.keyboard.type('沪');
  await offers(['上海 (沪)']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await pressRow(page, 2);
  await page.keyboard.type('天津');
  expect(await valueAfter(page, '[one.value, two.value, three.value]')).toEqual([
    '南京',
    '上海',
    '天津',
  ]);
});

test('Ctrl+click adds to a choice, and opens a link in a new tab', async () => {
  const page =
    await controlOf(`<select id=tags multiple><option style="height:40px" selected>甲<option style="height:40px">乙</select>
    <a href=/popup>Link</a><input id=note>`);
  await page.keyboard.down('Control');
  const second = await placeOf(page, 50, 70);
  await page.mouse.click(second.x, second.y);
  await pressRow(page, 1);
  await page.keyboard.up('Control');
  await page.locator('#tabs [aria-current=false]', { hasText: 'Popup' }).waitFor();
  await pressRow(page, 2);
  await page.keyboard.type('a');
  const held = '[[...tags.selectedOptions].map(({ text }) => text), note.value]';
  expect(await valueAfter(page, held)).toEqual([['甲', '乙'], 'a']);
});

test("Ctrl+C copies to the person's own clipboard, but no secret", async () => {
  const page = await controlOf('<input value="订单 SO-1090"><input value=sesame-4711>');
  await page.context().grantPermissions(['clipboard-read']);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  async function copyRow(row: number, answer: string) {
    await pressRow(page, row);
    await page.keyboard.press('Control+a');
    await page.keyboard.press('Control+c');
    await page.getByText(answer, { exact: true }).waitFor();
  }
  await copyRow(0, 'Copied.');
  expect(await clipboard()).toBe('订单 SO-1090');
  await copyRow(1, 'That holds a secret or a password, and was not copied.');
  expect(await clipboard()).toBe('订单 SO-1090');
  await handBack(page);
  expect(await t.agent.ok('press Tab')).not.toMatch(/clipboard/);
});

test('a view says when another has control, and its input goes nowhere', async () => {
  const first = await controlOf('<input id=note autofocus>');
  const second = await watch(first.url(), CHINESE);
  await stateIs(second, '另一个窗口正在操作');
  await second.getByRole('button', { name: '接管' }).click();
  await stateIs(second, '你正在操作');
  await stateIs(first, 'Another view has control');
  await pressRow(first, 0);
  await first.keyboard.type('no');
  await pressRow(second, 0);
  await second.keyboard.type('是');
  expect(await valueAfter(second, 'note.value')).toBe('是');
  await stateIs(first, 'Live');
});

test('a view says when its control has lapsed', async () => {
  const brief = t.host.agent(probedSandbox({ AGENTXIN_PW_DEADLINE_CONTROL: '3' }));
  await brief.ok(`open ${site.url}`);
  const page = await watch(await newLink(brief));
  await page.getByRole('button', { name: 'Take control' }).click();
  await stateIs(page, 'Control has lapsed');
  expect(await page.locator('#banner').innerText()).toContain('went back to the agent');
  await brief.ok('close');
});

test('an upload shows its progress', async () => {
  const page = await controlOf('<input id=scan type=file>', CHINESE);
  let pieceCount = 0;
  let goOn = () => {};
  await page.route('**/view/', async (route) => {
    const isPiece = route.request().postDataJSON().batch?.inputs[0].type === 'file';
    if (isPiece && ++pieceCount === 3) await new Promise<void>((resolve) => (goOn = resolve));
    await route.continue();
  });
  await pressRow(page, 0);
  await promptOf(page)
    .locator('input')
    .setInputFiles({ name: '发票.pdf', mimeType: 'application/pdf', buffer: Buffer.alloc(96_000) });
  await accept(page);
  await page.getByRole('progressbar', { name: '正在发送 发票.pdf：50%' }).waitFor();
  await eventually(() => pieceCount === 3);
  goOn();
  await page.getByRole('progressbar').waitFor({ state: 'hidden' });
  expect(await valueAfter(page, 'scan.files[0].size')).toBe(96_000);
});
