import { useCases } from '../support/cases';

const { ok, fails, value, show } = useCases();

const ARTICLE = `<h2>报价说明</h2><p>合计 <b>100</b> 元，见<a href="#terms">条款</a>。</p>
<p>Ships in 3&nbsp;days. Returns in 30 days.</p><p>Ask <span contenteditable="false">@王芳</span></p>`;
const showEditor = () =>
  show(`<div id=editor role=textbox aria-label=正文 contenteditable>${ARTICLE}</div>`);
const html = () => value('editor.innerHTML');

test.each([
  ['合计 100 元', '合计 250 元', '<b>100</b>', '<b>250</b>'],
  ['100', '1000', '<b>100</b>', '<b>1000</b>'],
  ['条款', '付款条件', '>条款<', '>付款条件<'],
  ['3 days', '5 weeks', '3&nbsp;days', '5 weeks'],
  ['说明', '', '报价说明', '报价'],
  ['Ships', '<i>$&</i>', 'Ships', '&lt;i&gt;$$&amp;&lt;/i&gt;'],
])('in an editor, %s becomes %s and the rest keeps its markup', async (old, now, was, is) => {
  await showEditor();
  await ok(`fill name=正文 --replace='${old}' '${now}'`);
  expect(await html()).toBe(ARTICLE.replace(was, is));
});

test.each([
  ['days', 'has "days" 2 times'],
  ['说明合计', 'does not have'],
  ['王芳', 'takes no typing'],
])('%s is refused, and nothing changes', async (old, message) => {
  await showEditor();
  expect(await fails(`fill name=正文 --replace='${old}' x`)).toContain(message);
  expect(await html()).toBe(ARTICLE);
});

test('a paragraph as the target narrows the search', async () => {
  await show('<div id=editor contenteditable><p>甲：待定</p><p id=second>乙：待定</p></div>');
  await ok(`fill '#second' --replace=待定 通过`);
  expect(await value('editor.innerText')).toBe('甲：待定\n\n乙：通过');
});

test('an editor that drops the change fails', async () => {
  await show('<div id=editor contenteditable onbeforeinput="event.preventDefault()">a b</div>');
  expect(await fails(`fill '#editor' --replace=b c`)).toContain('was not changed as asked');
});

test('an editor that moves the selection is not typed in', async () => {
  await show(`<div id=editor contenteditable>a b</div><script>document.onselectionchange = () =>
    String(getSelection()) === 'b' && getSelection().selectAllChildren(editor)</script>`);
  expect(await fails(`fill '#editor' --replace=b c`)).toContain('Nothing was changed');
  expect(await html()).toBe('a b');
});

test('a text keeps its other lines, and other fields are refused', async () => {
  await show(
    `<textarea id=note>第一行  aaa\n数量 12</textarea><input type=password id=pin value=12>`,
  );
  expect(await fails(`fill '#note' --replace=aa b`)).toContain('2 times');
  await ok(`fill '#note' --replace=12 '$&5'`);
  expect(await value('note.value')).toBe('第一行  aaa\n数量 $&5');
  expect(await fails(`fill '#pin' --replace=1 2`)).toContain('Give the whole value');
});
