import { useCases } from '../support/cases';

const { ok, fails, value, visit, show } = useCases();

/** Defines a custom element that draws this in its shadow root. */
const component = (tag: string, shadow: string, more = '') => `<script>
  customElements.define('${tag}', class extends HTMLElement {
    static formAssociated = true;
    constructor() { super(); this.internals = this.attachInternals();
      this.attachShadow({ mode: 'open' }).innerHTML = \`${shadow}\`; ${more} }
  })</script>`;

describe('labels', () => {
  test("a legend names its group's only nameless field", async () => {
    await visit('field-legend-names-field');
    await ok(`fill name=Remarks 'Left at the gate'`);
    expect(await value(`document.querySelector('textarea').value`)).toBe('Left at the gate');
  });

  test('a legend above several nameless fields names none', async () => {
    await show(
      `<fieldset><legend>地址</legend><div><button>定位</button><input id=a></div><div><input></div></fieldset>`,
    );
    expect(await fails('fill name=地址 青石路')).toContain('takes no text');
    expect(await value('a.value')).toBe('');
  });

  test('a row of settings names the field at its other end', async () => {
    await visit('field-toggle-row-by-label');
    await ok(`fill-form 'name=Night heating' true name=Glazing Double`);
    expect(
      await value(
        `[document.querySelector('.toggle-switch').className, document.querySelector('.dropdown-trigger').textContent]`,
      ),
    ).toEqual(['toggle-switch active', 'Double']);
  });

  test('a cell names the field in the next one, whatever that calls itself', async () => {
    await show(`<table width=1200><tr><td width=400>开户行<td><input id=a title=不超过二十字>
      <td width=400>账号<td><input id=b title=只填数字></table>`);
    await ok('fill-form name=开户行 青石支行 name=账号 4711');
    expect(await value('[a.value, b.value]')).toEqual(['青石支行', '4711']);
  });

  test.each([
    [
      'below',
      '<div><div><b>评分</b> <canvas height=20></canvas></div><p>备注 <input id=a></p></div>',
    ],
    [
      'beside',
      '<div style=display:flex><div><b>评分</b> <canvas height=20></canvas></div><div>备注 <input id=a></div></div>',
    ],
  ])('the label of something unknown does not pass to the field %s it', async (_, page) => {
    await show(page);
    expect(await fails('fill name=评分 4')).toContain('"评分"');
    expect(await value('a.value')).toBe('');
  });

  test('a name that is only the value gives way to the label', async () => {
    await show(`<b>状态</b> <span role=combobox tabindex=0 aria-label=待审核>待审核</span>`);
    expect(await ok('snapshot --interactive-only')).toMatch(/combobox "状态".*: 待审核/);
  });
});

describe('web components', () => {
  test("the host's label and invalid mark are the field's", async () => {
    await show(`<label for=a>账号</label><p>八位数字。</p><x-text id=a></x-text>
      ${component(
        'x-text',
        '<input>',
        `const input = this.shadowRoot.firstChild;
        input.onchange = () => this.internals.setValidity({ customError: input.value.length != 8 }, 'wrong')`,
      )}`);
    await ok('fill name=账号 47114711');
    expect(await fails('fill name=账号 4711')).toContain('marks it invalid');
  });

  test('radio buttons whose role only the browser knows are a group', async () => {
    await show(`<div><b>类型</b> <span><x-radio id=a></x-radio><label for=a>个人</label> <x-radio id=b></x-radio><label for=b>企业</label></span></div>
      ${component(
        'x-radio',
        '<style>:host{display:inline-block;width:16px;height:16px;border:1px solid}</style>',
        `this.internals.role = 'radio';
        this.onclick = () => { for (const each of [a, b]) each.internals.states[each == this ? 'add' : 'delete']('checked') }`,
      )}`);
    await ok('select name=类型 企业');
    expect(await value(`b.matches(':state(checked)')`)).toBe(true);
  });
});

describe('switches and boxes with no role', () => {
  test('a knob may be a pseudo-element', async () => {
    await show(`<style>#a{display:inline-block;position:relative;width:44px;height:22px;border-radius:22px;background:#999;cursor:pointer}
      #a::after{content:'';position:absolute;left:2px;top:2px;width:18px;height:18px;background:#fff}#a.x::after{transform:translateX(22px)}</style>
      启用 <span id=a onclick="classList.toggle('x')"></span>`);
    await ok('check name=启用');
    expect(await value('a.className')).toBe('x');
    await ok('uncheck name=启用');
    expect(await value('a.className')).toBe('');
  });

  test('a box whose state cannot be read is not said to be off', async () => {
    await show(`<div class="checkbox yes" style=cursor:pointer>同意</div>`);
    expect(await ok('fill-form name=同意 否')).toContain('NOT READ BACK');
  });
});

describe('groups of buttons', () => {
  test('one is chosen by its label', async () => {
    await visit('field-labels-not-tied');
    expect(await ok('fill-form name=Shipping Air')).toContain('name=Shipping: set');
    expect(await value(`document.querySelector('.is-active').textContent`)).toBe('Air');
    expect(await fails('select name=Shipping Sea')).toContain('Options: "Road", "Air"');
  });

  test('several are chosen where the buttons allow it', async () => {
    await show(
      `<div><b>班次</b> <span id=a onclick="event.target.ariaPressed = event.target.ariaPressed != 'true'"><button aria-pressed=true>早班</button><button aria-pressed=false>中班</button><button aria-pressed=false>晚班</button></span></div>`,
    );
    await ok('fill-form name=班次 中班，晚班');
    expect(await value('[...a.children].map((each) => each.ariaPressed)')).toEqual([
      'false',
      'true',
      'true',
    ]);
  });

  test('commands are not pressed', async () => {
    await show(
      `<div><b>操作</b> <span onclick="window.pressed = true"><button>编辑</button><button>删除</button></span></div>`,
    );
    expect(await fails('fill-form name=操作 删除')).toContain('takes no text');
    expect(await value('window.pressed')).toBeUndefined();
  });

  test('stars are chosen by their number', async () => {
    await show(`<div><b>评分</b> <span id=a role=radiogroup>${'<i role=radio style="display:inline-block;width:20px;height:20px"></i>'.repeat(5)}</span></div>
      <script>a.onclick = ({ target }) => { window.stars = [...a.children].indexOf(target) + 1; [...a.children].forEach((star, at) => star.ariaChecked = at < stars) }</script>`);
    await ok('fill name=评分 4');
    await ok('fill name=评分 2');
    expect(await value('stars')).toBe(2);
  });
});

describe('a slider with no role', () => {
  const slider = (readout: string) => `<div><b>折扣</b>
    <div id=track style="display:inline-block;position:relative;width:300px;height:6px;background:#ccc"><div id=thumb style="position:absolute;left:10%;top:-5px;margin-left:-8px;width:16px;height:16px;background:#06c;cursor:pointer"></div></div>
    <small>最多 500</small> ${readout}</div>
    <script>let held = 50; onpointermove = (event) => { if (!event.buttons) return;
      held = 10 * Math.max(0, Math.min(50, Math.round((event.x - track.offsetLeft) / 6)));
      thumb.style.left = held / 5 + '%'; if (window.shown) shown.textContent = held + ' 元' }</script>`;

  test('is moved until the number that follows it is right', async () => {
    await show(slider('<span id=shown>50 元</span>'));
    await ok('fill name=折扣 350');
    expect(await value('held')).toBe(350);
  });

  test('is not taken at the word of a number that stands still', async () => {
    await show(slider(''));
    expect(await fails('fill name=折扣 500')).toContain('does not tell its value');
    expect(await value('held')).toBe(50);
  });
});

describe('drop-downs', () => {
  test('an arrow may be a character', async () => {
    await visit('field-select-refuses-div-dropdown');
    await ok('select name=Shipping Air');
    expect(await value('now.textContent')).toBe('Air');
  });

  test("text is not left unpicked in an input that only its wrapper's class calls a select", async () => {
    await show(`币种 <div class=x-select style=display:inline-block onclick="options.hidden = !options.hidden"><input id=a></div>
      <ul id=options hidden style="position:absolute;margin:0 40px;cursor:pointer" onclick="window.held = a.value = event.target.textContent; hidden = true"><li>港币<li>日元</ul>`);
    await ok('fill-form name=币种 日元');
    expect(await value('window.held')).toBe('日元');
  });

  test('a field for tags that has none yet gets Enter after each', async () => {
    await show(`标签 <div class=x-tag-input style="display:inline-block;width:300px;border:1px solid;padding:4px"><input id=a style=border:0></div>
      <script>a.onkeydown = ({ key }) => { if (key != 'Enter') return; a.insertAdjacentHTML('beforebegin', '<span class=token>' + a.value + '</span> '); a.value = '' }</script>`);
    await ok('fill-form name=标签 加急，内部');
    expect(
      await value(`[...document.querySelectorAll('.token')].map((each) => each.textContent)`),
    ).toEqual(['加急', '内部']);
  });

  test('a column of buttons is a list of options', async () => {
    await show(`<div><b>仓库</b> <button id=a aria-expanded=false style=width:90px onclick="list.hidden = !list.hidden">一号仓</button></div>
      <ul id=list hidden style="position:absolute;margin:0;padding:0;list-style:none" onclick="a.textContent = event.target.textContent; hidden = true"><li><button>一号仓</button><li><button>二号仓</button></ul>`);
    await ok('select name=仓库 二号仓');
    expect(await value('a.textContent')).toBe('二号仓');
  });

  describe.each(['`已选${count}项`', '`${count} items selected`', 'count'])(
    'that shows only %s',
    (summary) => {
      const chosen = () => value('chosen()');
      beforeEach(() =>
        show(`<b id=name>角色</b> <div id=a role=combobox tabindex=0 aria-labelledby=name style="display:inline-block;width:200px;height:24px;border:1px solid" onclick="list.hidden = !list.hidden"></div>
        <div id=list role=listbox aria-multiselectable=true hidden style="position:absolute;left:50px;background:#eee"><p role=option aria-selected=true>管理员<p role=option aria-selected=true>审核员<p role=option>出纳<p role=option>访客</div>
        <script>const chosen = () => [...list.querySelectorAll('[aria-selected=true]')].map((each) => each.textContent);
        const draw = (count = chosen().length) => a.textContent = count ? ${summary} : ''; draw();
        list.onclick = ({ target }) => { target.ariaSelected = target.ariaSelected != 'true'; draw() }</script>`),
      );

      test('is read back from its list', async () => {
        expect(await ok('fill-form name=角色 审核员，出纳')).toContain('name=角色: set');
        expect(await chosen()).toEqual(['审核员', '出纳']);
        await ok('select name=角色 访客');
        expect(await chosen()).toEqual(['审核员', '出纳', '访客']);
      });

      test('is put back from its list', async () => {
        expect(await fails('fill-form name=角色 出纳，老板')).toContain('put back as it was');
        expect(await chosen()).toEqual(['管理员', '审核员']);
      });
    },
  );
});

describe('tokens beside an input are read back', () => {
  test.each([
    ['recipient-added', `fill '#typed' ada@example.test`, 'real.value', 'ada@example.test,'],
    ['recipient-added', 'fill name=Recipients ada@example.test', 'real.value', 'ada@example.test,'],
    ['tokens-beside-input', 'fill name=Tags Rush', 'held.textContent', 'holds: Fragile Rush'],
  ])('%s: %s', async (page, command, expression, expected) => {
    await visit(`field-${page}`);
    expect(await ok(command)).not.toMatch(/read back|nothing is chosen/);
    expect(await value(expression)).toBe(expected);
  });
});
