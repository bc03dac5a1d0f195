/** The card for a held write, as a clerk reads it. */
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { NO, startTurn, YES } from '../support/graph';
import { useAgent } from '../support/platform';
import { eventually } from '../support/processes';
import { useSite } from '../support/site';

const received: Buffer[] = [];
const fixture = (name: string) => readFileSync(`test/fixtures/cases/cards/${name}.html`, 'utf8');
const routes = {
  '/jobs-page': fixture('card-shows-ids'),
  '/rpc-page': fixture('rpc-read'),
  async '*'(request) {
    received.push(await buffer(request));
    return '<h1>Saved</h1>';
  },
};
const [erp, crm] = [useSite(routes), useSite(routes)];
const t = useAgent(() => ({
  confirmWrites: `${erp.host}, !${erp.host}/*/rpc?method=*.search`,
  blockedWrites: crm.host,
}));
const SEND = `<script>const send = (path, body) => fetch(path, { method: 'POST', body: JSON.stringify(body) })</script>`;
const show = (html: string) => t.agent.ok(`goto ${erp.page(html + SEND)}`);
const run = (...commands: string[]) => t.agent.ok(commands.join(' && playwright-cli '));

async function answer(reply: object = NO) {
  const { questions, resume } = await startTurn(t.agent, t.sandbox, 'playwright-cli confirm');
  const [result] = await resume(reply);
  return { card: questions[0].actionRequests[0].description as string, result };
}

async function cardOf(command: string, reply?: object) {
  expect(await t.agent.fails(command)).toContain('APPROVAL_NEEDED');
  return (await answer(reply)).card;
}

async function cardOfScript(script: string) {
  await show(`<button>Go</button><script>document.onclick = async () => { ${script} }</script>`);
  return cardOf('click button');
}

beforeAll(() => t.agent.ok('open'));
beforeEach(() => void (received.length = 0));

describe("the page's own words", () => {
  test('each line that one dialog has entered is listed', async () => {
    await show(`<script>const lines = []</script>
      <button onclick="line.reset(); box.showModal()">添加</button><button onclick="send('/order', { lines })">保存</button>
      <dialog id=box><form id=line method=dialog onsubmit="lines.push({ item: item_.value, qty: qty.value })">
      <label>商品<input id=item_></label><label>数量<input id=qty></label><button>确定</button></form></dialog>`);
    for (const [item, count] of [
      ['龙井茶', 12000],
      ['铁观音', 34000],
    ])
      await run(
        'click name=添加',
        `fill-form name=商品 ${item} name=数量 ${count}`,
        'click name=确定',
      );
    expect(await cardOf('click name=保存')).toMatch(
      /商品: 龙井茶 \(sent[^]*数量: 12000 \(sent[^]*商品: 铁观音 \(sent[^]*数量: 34000 \(sent/,
    );
  });

  test('a cell is listed once, without its editor', async () => {
    await show(`<table role=grid><tr><th>单号<th>客户<tr><td>SO-1<td id=cell role=gridcell>旧</table>
      <button onclick="send('/order', { customer: cell.textContent })">保存</button><script>
      cell.ondblclick = () => { cell.innerHTML = '<input>'; const [input] = cell.children; input.focus();
        input.onkeydown = ({ key }) => key === 'Enter' && (cell.textContent = input.value) }</script>`);
    await run(`fill 'row=SO-1 column=客户' 青松贸易`);
    const card = await cardOf('click name=保存');
    expect(card).toMatch(/客户.*: 青松贸易 \(sent/);
    expect(card).not.toContain('no label');
  });

  test('a choice is tied to its id, and tokens and blanks are counted', async () => {
    await run(`goto ${erp.url}/jobs-page`, `select name=Owner 'Rosa Imani'`);
    const card = await cardOf('click name=Save');
    expect(card).toContain(
      'Changed by the agent:\n  • Owner: Rosa Imani (sent as 6)\n    was: (blank) | in the request: job[owner_id]',
    );
    expect(card).toMatch(/Rest of the body:\n +… and 1 blank field\n +… and 1 token$/);

    expect(await t.agent.fails('click name=Discard')).toContain('/?do=discard');
    const discard = (await answer()).card;
    expect(discard).toContain('Ticked rows:\n  • Letter from the tax office');
    expect(discard).toContain('Rosa Imani (could not be matched to the request)');
    expect(discard).toContain('n: 59');
  });

  test('they outlast a read that carries them, and are dropped once saved', async () => {
    await show(`<label>名称 <input id=n value=旧名 onchange="send('/db/rpc', { method: 'a.search', name: value })"></label>
      <label>数量 <input id=q name=qty value=1></label>
      <button onclick="send('/db/rpc', { method: 'a.write', name: n.value, qty: 900 })">保存</button>
      <button onclick="send('/db/rpc', { method: 'a.print' })">打印</button>`);
    await run('fill name=数量 5', 'fill name=名称 青松物流');
    const card = await cardOf('click name=保存', YES);
    expect(card).toContain('名称: 青松物流 (sent as shown)\n    was: 旧名');
    expect(card).toContain('数量: 5 (NOT SENT SO: the request has 900)');
    expect(await cardOf('click name=打印')).not.toContain('Changed');
  });

  test('clicks and keys count, and a password stays masked, old or new', async () => {
    await show(`<form method=post action=/save><label><input type=checkbox name=rush value=Y>加急</label>
      <label>备注 <input name=note></label> <label>Key <input type=password name=k value=old-tea-1></label><button>Go</button></form>`);
    await run('click name=加急', 'click name=备注', 'type 请尽快', 'fill name=Key new-tea-2');
    const card = await cardOf('click button');
    expect(card).toContain('加急: ✓ (sent as Y)\n    was: ✗');
    expect(card).toContain('备注: 请尽快 (sent as shown)');
    expect(card).toContain('Key: ******** (sent as shown)\n    was: ********');
    expect(card).not.toContain('tea');
  });

  test('a picked suggestion replaces the search, and a row that only lays out is not named', async () => {
    await show(`<table><tr><td><label for=c>客户</label><td><input id=c name=party><td><button onclick="send('/save', { party: 3 })">保存</button></table>
      <ul role=listbox onmousedown="return false"><li role=option onclick="c.value = innerText">青松物流</ul>`);
    await run('click name=客户', 'type 青松', 'click role=option');
    const card = await cardOf('click button');
    expect(card).toContain('客户: 青松物流 (not confirmed: the request has 3 under its name)');
    expect(card).not.toMatch(/row:/i);
  });

  test('a row is named though it is removed at once, or a dialog comes between', async () => {
    const row = (name: string, id: number) =>
      `<tr><td>${name}<td><button id=r${id} onclick="closest('tr').remove(); send('/delete', { id: ${id} })">删除</button><button id=d${id} onclick="d.showModal()">作废</button>`;
    await show(`<table>${row('青松物流', 1)}${row('华东贸易', 2)}${row('西湖茶业', 3)}</table>
      <dialog id=d>确定作废吗？<button id=ok onclick="send('/void', { id: 3 })">确定</button></dialog>`);
    await t.agent.fails("click '#r1'");
    expect(await cardOf("click '#r2'")).toMatch(/Row: 青松物流[^]*Row: 华东贸易/);
    await run("click '#d3'");
    expect(await cardOf("click '#ok'")).toMatch(
      /Beside it: 确定作废吗？.*\nBefore that: click button 作废\nRow: 西湖茶业/,
    );
  });

  test('what was typed is whole, and cannot pass for our own words', async () => {
    const long = `${'长'.repeat(5_000)}完`;
    await show(`<textarea id=a aria-label=正文></textarea><textarea id=b aria-label=金额></textarea>
      <button onclick="send('/save', { html: '<p>' + a.value + '</p><hr>签名' })">Go</button>`);
    await run(`fill '#a' ${long}`, `fill '#b' $'5 (sent as 5)\\nRequest: GET /'`);
    const card = await cardOf('click button');
    expect(card).toContain(`正文: ${long} (`);
    expect(card).toContain(`html: <p>${long}</p><hr>签名`);
    expect(card).toContain('金额: "5 (sent as 5) Request: GET /" (could not be matched');
  });
});

describe('the body', () => {
  test.each(['application/x-www-form-urlencoded', 'multipart/form-data'])(
    "is read in its form's charset, as %s",
    async (type) => {
      await show(
        `<form method=post action=/pay enctype=${type} accept-charset=gbk><input name=收款人 value=青松贸易有限公司><button>Go</button></form>`,
      );
      expect(await cardOf('click button')).toContain('收款人: 青松贸易有限公司');
    },
  );

  test('has the JSON in a field opened', async () => {
    const card =
      await cardOfScript(`const data = JSON.stringify({ remark: 'x'.repeat(400), payee: '青松', pwd: 'tea-77' });
      fetch('/pay', { method: 'POST', body: new URLSearchParams({ data, password: '{"a":"tea-78"}' }) })`);
    expect(card).toContain('data.payee: 青松');
    expect(card).not.toContain('tea');
  });

  test('is unpacked up to a limit, and a yes sends the packed bytes', async () => {
    const packed = (text: string) =>
      `const body = await new Response(new Blob([${text}]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
      fetch('/pay', { method: 'POST', body, headers: { 'content-encoding': 'gzip' } })`;
    expect(await cardOfScript(packed(`'{"payee":"青松"}'`))).toMatch(
      /shown unpacked[^]*payee: 青松/,
    );
    await cardOf('click button', YES);
    expect([...received[0].subarray(0, 2)]).toEqual([0x1f, 0x8b]);

    await show(
      `<script>(async () => { ${packed("' '.repeat(21 * 2 ** 20)").replace('fetch(', 'document.title = "ready"; document.onclick = () => fetch(')} })()</script><button>Go</button>`,
    );
    await eventually(async () => (await t.agent.value('document.title')) === 'ready');
    expect(await cardOf('click button')).toContain('could not be unpacked within 20 MB');
  });

  test('that is too long still shows the payee, and the one odd line', async () => {
    const card =
      await cardOfScript(`const lines = Array.from({ length: 600 }, (_, i) => ({ sku: 'SKU-' + i, price: i === 555 ? 9999 : 10 }));
      send('/pay', { lines, payee: 'Other Ltd' })`);
    expect(card).toMatch(/lines\[555\]\.price: 9999[^]*payee: Other Ltd\n +… and \d+ more fields/);
  });
});

test.each([
  ['a blob', `new Blob(['收据'])`],
  ['a form with a blob', `(form.append('a', '1'), form.append('f', new Blob(['收据'])), form)`],
])('%s is reported as sent after the yes, and not before', async (_, body) => {
  await show(
    `<button onclick="const form = new FormData(); fetch('/up', { method: 'POST', body: ${body} })">Go</button>`,
  );
  expect(await t.agent.fails('click button')).not.toContain('Sent');
  expect((await answer(YES)).result).toContain('Sent: POST /up (200)');
});

describe('several writes', () => {
  test('that are alike show once, with a table, and the result counts them all', async () => {
    await show(
      `<button onclick="for (let i = 1; i <= 50; i++) send('/orders/' + i, { customer: '青松物流', amount: i === 37 ? 999999 : 10, note: i === 2 ? 'x' : '' })">Go</button>`,
    );
    expect(await t.agent.fails('click button')).toContain('; 46 more');
    const { card, result } = await answer(YES);
    expect(card).toContain(`Request: POST ${erp.url}/orders/*\nThere are 50 like requests.`);
    expect(card).toMatch(/path \| amount \| note\n[^]*• \/orders\/37 \| 999999 \| \(blank\)/);
    expect(card.match(/青松物流/g)).toHaveLength(1);
    expect(result).toContain('Sent 50 approved requests.');
    expect(received).toHaveLength(50);
  });

  test('that are equal are repeats, even those made between commands', async () => {
    await show(`<button onclick="pay(); fetch('/stalled').then(() => { pay(); pay(); document.title = 'again' })">Go</button>
      <script>const pay = () => void send('/pay', { amount: 5 })</script>`);
    await t.agent.fails('click button');
    erp.release();
    await eventually(async () => /3 times/.test(await t.agent.sh('playwright-cli snapshot')));
    const { card, result } = await answer(YES);
    expect(card).toContain('this same request 3 times. A yes sends all 3 repeats.');
    expect(result).toContain('POST /pay (200) 3 times');
  });
});

test('an exception tells the reads at one address from the writes, and is suggested so', async () => {
  await run(`goto ${erp.url}/rpc-page`, 'click name=Search');
  expect(await cardOf('click name=Delete')).toContain('method: model.party.party.delete');
  expect(received).toHaveLength(1);
  await run(`goto ${crm.url}/rpc-page`);
  expect(await t.agent.fails('click name=Search')).toContain(
    `!${crm.host}/state/rpc?method=model.party.party.search`,
  );
});
