import { pictureStageIn } from './errors';

const timeoutAfter = (steps: string[]) =>
  new Error(
    `Timeout 5000ms exceeded.\nCall log:\n${steps.map((step) => `  - ${step}\n`).join('')}`,
  );
const FONTS = ['waiting for fonts to load...', 'fonts loaded'];
const SCROLL = ['attempting scroll into view action', 'waiting for element to be stable'];

test.each([
  ['fonts', ['taking page screenshot', FONTS[0]]],
  ['drawing', ['taking page screenshot']],
  ['drawing', ['taking page screenshot', ...FONTS]],
  ['drawing', ['taking element screenshot', ...FONTS, ...SCROLL]],
  ['element', ['taking element screenshot', ...FONTS, ...SCROLL, 'element is not visible']],
  ['element', ["waiting for locator('h1')"]],
])('a screenshot was waiting for the %s after %j', (stage, steps) => {
  expect(pictureStageIn(timeoutAfter(steps))).toBe(stage);
});
