import { useCases } from '../support/cases';
import { useAgent } from '../support/platform';

const { site, t, ok, fails, value, show } = useCases();
const row = (label: string, attributes: string) =>
  `<div><span>${label}</span> <input ${attributes}></div>`;

describe('a field is found on the page as it is by then', () => {
  test('each of many gets its own value', async () => {
    const indexes = Array.from({ length: 12 }, (_, index) => index);
    await show(indexes.map((index) => row(`字段 ${index}`, '')).join(''));
    await ok(`fill-form ${indexes.map((index) => `'name="字段 ${index}"' 值${index}`).join(' ')}`);
    expect(
      await value(`[...document.querySelectorAll('input')].map(({ value }) => value)`),
    ).toEqual(indexes.map((index) => `值${index}`));
  });

  test('when an earlier field has changed the labels', async () => {
    const swap = `[x.textContent, y.textContent] = ['付款人', '收款人']`;
    await show(
      `${row('方向', `oninput="${swap}"`)}<div><span id=x>收款人</span> <input id=a></div><div><span id=y>付款人</span> <input id=b></div>`,
    );
    await ok('fill-form name=方向 退款 name=收款人 张三');
    expect(await value('[a.value, b.value]')).toEqual(['', '张三']);
  });

  test('when only a style sheet has shown a namesake', async () => {
    await show(
      `<style>#second { display: none } :checked ~ #second { display: block }</style>
      <input type=checkbox aria-label=Split>${row('Amount', 'id=a')}<div id=second>${row('Amount', 'id=b')}</div>`,
    );
    expect(await fails('fill-form name=Split true name=Amount 5')).toContain('2 elements match');
    expect(await value('[a.value, b.value]')).toEqual(['', '']);
  });

  test('when a frame has got a namesake since the last command', async () => {
    await show(`<input id=a aria-label=Amount><iframe srcdoc="<p>Lines"></iframe>`);
    await ok(`eval 'frames[0].document.body.innerHTML = "<input aria-label=Amount>"' --quiet`);
    expect(await fails('fill-form name=Amount 5')).toContain('2 elements match');
    expect(await value('a.value')).toBe('');
  });
});

test('a field that restores its value just after it gets the focus is typed in again', async () => {
  const restore = `requestAnimationFrame(() => requestAnimationFrame(() => (this.value = model)))`;
  await show(
    `<script>model = '1'</script>${row('数量', `value=1 onfocus="${restore}" onchange="model = this.value"`)}`,
  );
  await ok('fill name=数量 42');
  expect(await value('model')).toBe('42');
});

test('a field that sends its text and then resets itself is typed in only once', async () => {
  const send = `sent.push(this.value); fetch('/scan', { method: 'POST', body: this.value })`;
  await show(`<script>sent = []</script>${row('条码', `onchange="${send}; this.value = ''"`)}`);
  await fails('fill name=条码 6901');
  expect(await value('sent')).toEqual(['6901']);
});

test('an animation that a field starts is finished, and the page reacts to its end', async () => {
  await show(
    `<style>@keyframes slide { to { margin-left: 9px } }</style>
    ${row('金额', `oninput="this.style.animation = 'slide 1s'" onanimationend="this.value = '上限'"`)}`,
  );
  expect(await fails('fill-form name=金额 500')).toContain('kept "上限", not "500"');
});

describe('when the time runs out in the middle of a field', () => {
  const fillInTime = (flags = '') =>
    t.agent.fails(`fill-form '#a' 1 '#b' 2 '#c' 3 ${flags}`, { timeout_sec: 7 });

  test('the fields before it are listed, and nothing more is done to it', async () => {
    await show(
      `<input id=a><input id=b oninput="fetch('/stalled')" onblur="document.title = 'left'"><input id=c>`,
    );
    expect(await fillInTime()).toMatch(
      /#a: set\n- #b: FAILED. Time ran out while it was being set[^]*Stopped before #c, since time ran out/,
    );
    site.release();
    await ok('press End');
    expect(await value('[document.title, c.value]')).toEqual(['', '']);
  });

  test('a page that does not answer leaves them unconfirmed', async () => {
    const block = `const request = new XMLHttpRequest(); request.open('GET', '/stalled', false); request.send()`;
    await show(`<input id=a><input id=b oninput="${block}"><input id=c>`);
    expect(await fillInTime('--submit')).toMatch(
      /not submitted[^]*#a: NOT READ BACK. It was set[^]*#b: FAILED. Time ran out/,
    );
    site.release();
    expect(await value('c.value')).toBe('');
  });
});

describe('at a write that is held', () => {
  const guarded = useAgent(() => ({ confirmWrites: site.host }));
  beforeAll(() => guarded.agent.ok('open'));
  const save = (path: string) => `fetch('${path}', { method: 'POST', body: 'x', signal })`;
  const SIGNAL = '<script>const first = new AbortController(), { signal } = first</script>';

  test('the last field keeps the form from being sent', async () => {
    const { agent } = guarded;
    await agent.ok(
      `goto ${site.page(`${SIGNAL}<form onsubmit="document.title = 'sent'; return false"><input id=a onchange="${save('/last')}"></form>`)}`,
    );
    expect(await agent.fails(`fill-form '#a' 1 --submit`)).toMatch(
      /APPROVAL_NEEDED[^]*Enter was not pressed/,
    );
    expect(await agent.value('document.title')).toBe('');
  });

  test.each([
    ['at once', 'form.submit()'],
    ['from a timer', 'setTimeout(() => form.submit(), 30)'],
  ])('the fields are listed when one sends the whole form %s', async (_, send) => {
    const { agent } = guarded;
    const form = `<form method=post action=/order>${row('客户', '')}<select id=b onchange="${send}"><option>甲<option>乙</select><input id=c></form>`;
    await agent.ok(`goto ${site.page(form)}`);
    const result = await agent.fails(`fill-form name=客户 张三 '#b' 乙 '#c' 3`);
    expect(result).toMatch(/APPROVAL_NEEDED[^]*- name=客户: set\n- #b: NOT READ BACK/);
    expect(result).toContain('Stopped before #c');
  });

  test('it stops, though an earlier write has ended meanwhile', async () => {
    const { agent } = guarded;
    const replace = `first.abort(); fetch('/second', { method: 'POST', body: 'x' })`;
    await agent.ok(
      `goto ${site.page(`${SIGNAL}<input id=a onchange="${save('/first')}"><input id=b onchange="${replace}"><input id=c>`)}`,
    );
    await agent.fails(`fill '#a' 1`);
    expect(await agent.fails(`fill-form '#b' 2 '#c' 3`)).toMatch(/#b: set[^]*Stopped before #c/);
    expect(await agent.value('c.value')).toBe('');
  });

  test('it stops when a field sends the whole form', async () => {
    const { agent } = guarded;
    await agent.ok(
      `goto ${site.page(`<form method=post action=/whole><input id=a onchange="form.submit()"><input id=b oninput="fetch('/typed-on')"></form>`)}`,
    );
    expect(await agent.fails(`fill-form '#a' 1 '#b' 2`)).toMatch(/APPROVAL_NEEDED.*\/whole/);
    await agent.ok('close');
    expect(site.requests).not.toContain('POST /whole');
    expect(site.requests).not.toContain('GET /typed-on');
  });
});

describe('after typing in a long form', () => {
  const filler = Array.from({ length: 100 }, (_, index) => row(`字段 ${index}`, '')).join('');
  /** A command that types nothing reads the whole page. */
  const changesInWholePage = () => ok('eval 1');

  test('what a script has put in controls far below is reported, once', async () => {
    await show(
      `${row('数量', 'oninput="total.value = value * 5; gift.checked = true; way.value = \'空运\'"')}${filler}
      ${row('合计', 'id=total')}<label><input type=checkbox id=gift>赠品</label>
      <select id=way aria-label=方式><option>陆运<option>空运</select>`,
    );
    const result = await ok('fill name=数量 3');
    expect(result).toMatch(/合计.*: "15"/);
    expect(result).toMatch(/赠品.*\[checked\]/);
    expect(result).toMatch(/方式.*空运/);
    expect(await changesInWholePage()).not.toContain('Changes');
  });

  test.each([
    ['generated text', `input:invalid + p::after { content: '只能是数字' }`, ''],
    [
      'a box that unfolds',
      'p { height: 0; overflow: hidden } input:invalid + p { height: auto }',
      '只能是数字',
    ],
  ])('%s that only a style sheet shows is reported', async (_, style, words) => {
    await show(
      `<style>${style}</style><div><input aria-label=数量 pattern="\\d+"><p>${words}</p></div>${filler}`,
    );
    expect(await ok('fill name=数量 三')).toContain('只能是数字');
  });

  test('what a class on the whole form shows far below is reported', async () => {
    await show(
      `<style>.edited p::after { content: '尚未保存' }</style>
      <form oninput="className = 'edited'">${filler}<p>状态</p></form>`,
    );
    expect(await ok(`fill 'name="字段 0"' 甲`)).toContain('尚未保存');
  });

  test('fields that were set and have scrolled away are no news later', async () => {
    await show(filler);
    await ok(`fill-form 'name="字段 1"' 甲 'name="字段 50"' 乙 'name="字段 99"' 丙`);
    expect(await changesInWholePage()).not.toContain('Changes');
  });
});

test('a dialog that opens between two fields stops the second', async () => {
  await show(
    `${row('甲', 'oninput="note.showModal()"')}${row('乙', 'id=b')}<dialog id=note>请稍候</dialog>`,
  );
  await fails('fill-form name=甲 1 name=乙 2');
  expect(await value('b.value')).toBe('');
});
