import { useCases } from '../support/cases';

/** Ways in which component kits build their fields, each reduced to a small page. */

const { ok, fails, value, show } = useCases();

const HIDDEN = 'position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)';
const POPUP = 'position:absolute;background:#fff;cursor:pointer';
const times = (count: number, html: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => html(index + 1)).join('');

describe('ratings', () => {
  const stars = (script: string) =>
    `<p>评分 <span class=rate>${times(5, (n) => `<b data-n=${n}><i>★</i></b>`)}</span></p>
    <script>let score = 2; const stars = [...document.querySelectorAll('b')]; ${script}</script>`;

  test('the preview under the pointer is not taken for the score', async () => {
    await show(
      stars(`const draw = (n) => stars.forEach((b, at) => (b.firstChild.className = at < n ? 'icon-solid' : 'icon'));
        for (const b of stars) { b.onmouseenter = () => draw(b.dataset.n); b.onmouseleave = () => draw(score); }
        draw(score);`),
    );
    await ok(`hover 'b[data-n="4"]'`);
    expect(await fails('fill name=评分 4')).toContain('kept "2", not "4"');
  });

  test('stars that no class marks are clicked, and not read back', async () => {
    await show(stars(`for (const b of stars) b.onclick = () => (score = b.dataset.n);`));
    expect(await ok('fill-form name=评分 4')).toContain('NOT READ BACK');
    expect(await value('score')).toBe('4');
  });

  test('a list of hidden radio buttons named "4 stars" takes 4', async () => {
    const star = (n: number) =>
      `<li style=cursor:pointer onclick="this.querySelector('input').checked = true"><span style="${HIDDEN}">
        <input type=radio name=r value=${n} aria-label="${n} stars"></span>★</li>`;
    await show(
      `<p id=l>评分</p><ul aria-labelledby=l style=display:flex;list-style:none>${times(5, star)}</ul>`,
    );
    await ok('fill name=评分 4');
    expect(await value(`document.querySelector(':checked').value`)).toBe('4');
  });
});

test('a hidden switch button is clicked through its label', async () => {
  await show(`<button id=s role=switch aria-checked=false style="${HIDDEN}"
      onclick="this.ariaChecked = this.ariaChecked !== 'true'"></button>
    <label for=s style="position:relative;display:block;height:60px;width:300px">启用</label>`);
  await ok('check name=启用');
  expect(await value('s.ariaChecked')).toBe('true');
});

test("a cascader's arrow is not taken for an expander of the next column", async () => {
  await show(`<style>ul { display: inline-block; vertical-align: top; width: 90px; margin: 0; padding: 0; list-style: none }</style>
    地区 <input id=f readonly role=combobox onclick="p.hidden = false; column(0, tree)">
    <div id=p hidden style="${POPUP}"><span id=columns></span></div>
    <script>
      const tree = { 江苏: { 南京: { 玄武: 0 } }, 浙江: { 宁波: { 海曙: 0 }, 杭州: { 西湖: 0 } } };
      function column(level, items) {
        while (columns.children[level]) columns.lastChild.remove();
        const list = columns.appendChild(document.createElement('ul'));
        for (const [name, below] of Object.entries(items)) {
          const item = list.appendChild(document.createElement('li'));
          item.innerHTML = name + (below ? '<svg width=12 height=12></svg>' : '');
          item.onclick = () => (below ? column(level + 1, below) : ((f.value = name), (p.hidden = true)));
        }
      }
    </script>`);
  await ok('select name=地区 浙江/杭州/西湖');
  expect(await value('f.value')).toBe('西湖');
});

test('disabled="false" disables no option', async () => {
  await show(`状态 <input id=f readonly role=combobox onclick="p.hidden = false">
    <ul id=p hidden style="${POPUP}" onclick="f.value = event.target.textContent; p.hidden = true">
      <li disabled=false>待审核</li><li disabled=false>已通过</li></ul>`);
  await ok('select name=状态 已通过');
  expect(await value('f.value')).toBe('已通过');
});

test('a list that stays closed while the user types is opened by its key', async () => {
  await show(`客户 <input id=f role=combobox onkeydown="if (event.key === 'ArrowDown' && f.value) p.hidden = false">
    <ul id=p hidden style="${POPUP}" onclick="window.picked = f.value = event.target.textContent; p.hidden = true">
      <li>青松贸易</li><li>青松物流</li></ul>`);
  await ok('select name=客户 青松物流');
  expect(await value('picked')).toBe('青松物流');
});

test("a range's calendar is opened at the start of the range", async () => {
  await show(`有效期 <span style="display:inline-block;border:1px solid"><input id=a readonly style=border:0;width:90px><input id=b readonly style=border:0></span>
    <div id=p hidden style="${POPUP}">2031年3月<div style="display:grid;grid-template-columns:repeat(7,30px)">${times(31, (n) => `<b>${n}</b>`)}</div></div>
    <script>
      let ends = [];
      a.parentNode.onclick = ({ target }) => { ends = target === a ? [a, b] : [b, a]; p.hidden = false; };
      p.onclick = ({ target }) => {
        ends.shift().value = '2031-03-' + target.textContent;
        p.hidden = !ends.length;
      };
    </script>`);
  await ok(`fill name=有效期 '2031-03-14 ~ 2031-03-20'`);
  expect(await value('[a.value, b.value]')).toEqual(['2031-03-14', '2031-03-20']);
});
