import { useCases } from '../support/cases';

const { ok, fails, value, show } = useCases();

const dialog = (
  content: string,
) => `<div id=cover hidden style="position:fixed;inset:0;background:#0006">
  <div style="margin:80px;background:#fff" onclick="if (event.target.matches('button')) cover.hidden = true">${content}</div></div>`;

describe('"as it was"', () => {
  test.each([
    ['a text has gone', 'note.remove()', 'no longer shows "已享受折扣"'],
    ['one of two like texts has gone', 'line.remove()', 'no longer shows "青石"'],
    ['another field was emptied', `other.value = ''`, 'another value of the form has changed'],
    ['a hidden id was emptied', `key.value = ''`, 'another value of the form has changed'],
  ])('is not said when %s', async (_, effect, told) => {
    await show(`<input id=a onchange="value = ''; ${effect}"><input id=other value=7><input id=key type=hidden value=9>
      <p id=note>已享受折扣<p id=line>青石<p>青石`);
    const result = await fails(`fill '#a' 白沙`);
    expect(result).toContain(told);
    expect(result).not.toContain('as it was');
  });
});

describe('an error that was there before', () => {
  const FIELD = `<input id=a aria-invalid=true aria-describedby=why value=错 oninput="why.hidden = value == '对'; ariaInvalid = !why.hidden"><p id=why>格式不对`;

  test('fails a value that it stays for', async () => {
    await show(FIELD);
    expect(await fails('fill input 也错')).toMatch(/still has its earlier error.*格式不对/);
  });

  test('is forgotten once it has gone', async () => {
    await show(FIELD);
    expect(await ok('fill input 对')).not.toMatch(/earlier error|invalid before|page says/);
  });
});

describe('a dialog that a value opens', () => {
  test('is told and closed when the value was refused', async () => {
    await show(
      `<input onchange="if (value != 5) { value = 5; cover.hidden = false }" value=5>${dialog('库存不足<button>确定</button>')}`,
    );
    expect(await fails('fill input 900')).toMatch(/in a dialog: "库存不足".*as it was/);
    expect(await value('cover.hidden')).toBe(true);
  });

  test('is left for the agent when it asks about a choice', async () => {
    await show(
      `<select onchange="cover.hidden = false"><option>草稿<option>作废</select>${dialog('确定作废？<button>取消</button><button>确定</button>')}`,
    );
    expect(await ok('fill-form select 作废')).toMatch(/NOT READ BACK.*确定作废？/);
    expect(await value('cover.hidden')).toBe(false);
  });
});

describe('a list that goes back to what it showed', () => {
  const listThat = (effect: string) =>
    show(
      `<select onchange="value = ''; out.innerHTML = '${effect}'"><option><option>销售</select><div id=out></div>`,
    );

  test.each([
    ['<h2>草稿单据</h2>', 'gone on to another screen'],
    ['已添加：销售', 'shows it elsewhere'],
  ])('has worked if the page shows %s', async (effect, told) => {
    await listThat(effect);
    expect(await ok('select select 销售')).toContain(told);
  });

  test.each(['销售暂不可用', '<h2 style=color:red>没有权限</h2>'])(
    'has refused if the page shows %s',
    async (effect) => {
      await listThat(effect);
      expect(await fails('select select 销售')).toMatch(/暂不可用|没有权限/);
    },
  );
});

describe('text', () => {
  test('is committed again in a field that still has the focus from the last time', async () => {
    await show('<span>备注</span> <input onchange="window.held = value">');
    await ok('fill name=备注 甲');
    await ok('fill name=备注 乙');
    expect(await value('held')).toBe('乙');
  });

  test('that is taken only on Enter gets one Enter from --submit', async () => {
    await show(
      `<input value=1 onblur="value = held.at(-1)" onkeydown="event.key == 'Enter' && held.push(value)"><script>held = ['1']</script>`,
    );
    expect(await fails('fill input 7')).toContain('as it was');
    await ok('fill input 7 --submit');
    expect(await value('held')).toEqual(['1', '7']);
  });

  test('gets a decimal comma where the field shows one', async () => {
    await show('<input id=a value="1.200,00">');
    expect(await ok('fill input 19.9')).toContain('stores it as "19,9"');
  });
});

test('a number does not pick the option that reads as another', async () => {
  await show('<select><option value=4>3<option value=5>4</select>');
  expect(await fails('fill-form select 5')).toContain('No option "5"');
});
