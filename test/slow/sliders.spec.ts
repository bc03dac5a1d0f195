import { useCases } from '../support/cases';

const { ok, fails, value, show } = useCases();

describe('a slider with two thumbs', () => {
  /** A thumb pushes the other one along, and the second one stops at 90. */
  const slider = (attributes: (name: string) => string) => `<div><b>价格</b>
    <div style="display:inline-block;position:relative;width:300px;height:6px;background:#ccc">
      ${['low', 'high'].map((id) => `<div id=${id} tabindex=0 ${attributes(id)} style="position:absolute;top:-5px;width:16px;height:16px;background:#06c"></div>`).join('')}
    </div></div>
    <script>const ends = [20, 40];
      function draw() { [low, high].forEach((thumb, at) => { thumb.style.left = ends[at] + '%'; if (thumb.role) thumb.ariaValueNow = ends[at] }) }
      onkeydown = ({ key, target }) => { const at = target == low ? 0 : 1;
        ends[at] = Math.min(90, ends[at] + ({ ArrowUp: 5, ArrowDown: -5 }[key] ?? 0));
        if (ends[0] > ends[1]) ends[1 - at] = ends[at]; draw() }; draw()</script>`;
  const declared = slider(() => 'role=slider aria-valuemin=0 aria-valuemax=100');

  test('takes a range, even one beyond its other thumb', async () => {
    await show(declared);
    await ok(`fill name=价格 '60 至 80'`);
    expect(await value('ends')).toEqual([60, 80]);
    await ok(`fill '#high' '5 ~ 10'`);
    expect(await value('ends')).toEqual([5, 10]);
  });

  test('one number moves the named thumb, and never the other', async () => {
    await show(declared);
    expect(await ok(`fill '#high' 55`)).toContain('now at 20 ~ 55');
    expect(await fails(`fill '#low' 70`)).toContain('has 2 thumbs');
    expect(await value('ends')).toEqual([20, 55]);
  });

  test('both thumbs are put back if one does not get there', async () => {
    await show(declared);
    expect(await fails(`fill name=价格 '30 ~ 95'`)).toContain('put back as it was');
    expect(await value('ends')).toEqual([20, 40]);
  });

  test('is not moved if it shows no numbers', async () => {
    await show(slider(() => ''));
    expect(await fails(`fill name=价格 '60 ~ 80'`)).toContain('does not tell its value');
    expect(await value('ends')).toEqual([20, 40]);
  });
});

test('two sliders in one row are set apart', async () => {
  const slider = (name: string) => `<div style="position:relative;width:200px;height:6px">
    <div role=slider tabindex=0 aria-label=${name} aria-valuenow=1 style="position:absolute;left:0;width:16px;height:16px" onkeydown="this.ariaValueNow++"></div></div>`;
  await show(`<div style=display:flex>${slider('宽')}${slider('高')}</div>`);
  expect(await ok('fill name=宽 3')).not.toContain('thumbs');
  expect(
    await value(`[...document.querySelectorAll('[role]')].map((each) => each.ariaValueNow)`),
  ).toEqual(['3', '1']);
});

test.each([
  ['characters', '<span class=ON>★</span>'],
  [
    'icons',
    '<i class=ON style="display:inline-block;width:16px;height:16px;background:currentColor"></i>',
  ],
  ['buttons', '<button type=button class=ON>★</button>'],
])('stars with no role, drawn as %s, fail if they keep their score', async (_, star) => {
  const stars = ['active', '', '', '', ''].map((state) => star.replace('ON', `"star ${state}"`));
  await show(`<style>.star { cursor: pointer; color: #ccc } .active { color: orange }</style>
    <div><b>评分</b> <span>${stars.join('')}</span></div><div>备注 <input id=a></div>`);
  expect(await fails('fill name=评分 4')).toMatch(/kept "1", not "4"|No option|takes no text/);
  expect(await value('a.value')).toBe('');
});
