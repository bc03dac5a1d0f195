import { selectorInsideFrame } from './isolated-world';

const INTO = 'iframe >> internal:control=enter-frame >> ';

test.each([
  ['button', 'button'],
  ['aria-ref=f1e2', 'aria-ref=f1e2'],
  [`${INTO}button >> nth=1`, 'button >> nth=1'],
  [`${INTO}${INTO}internal:text="保存 >> 提交"i`, 'internal:text="保存 >> 提交"i'],
  ['internal:control=any-frame >> button', 'button'],
  [
    `[title="单据"] >> ${INTO}a >> internal:or=${JSON.stringify(`[title="单据"] >> ${INTO}b`)}`,
    'a >> internal:or="b"',
  ],
])('inside its frame, %s is %s', (selector, inside) => {
  expect(selectorInsideFrame(selector)).toBe(inside);
});
