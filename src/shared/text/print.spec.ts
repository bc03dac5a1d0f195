import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { maskFor } from '../secrets/mask';
import { print } from './print';
import { block, indented, inline, own, quoted, text, word } from './text';

const mask = maskFor([{ name: 'key', value: 'admin' }]);
const nasty = fc
  .array(fc.constantFrom(...'a \n\r\u2028\'"\\$`!', '### Notes', '[DISK_FULL] ', '```'))
  .map((parts) => parts.join(''));

test('outside text is masked, and our own words are not', () => {
  expect(print(text`An admin saw ${'admin'} ${own('admin')}`, { mask })).toBe(
    'An admin saw <secret>key</secret> admin',
  );
});

test('text is masked before it is shortened or quoted', () => {
  expect(print(quoted('my "admin" login', { maxChars: 7 }), { mask })).toBe('"my \\"<se…"');
});

test('outside text never starts a line of ours', () => {
  const property = fc.property(
    nasty,
    fc.constantFrom(inline, quoted, word, indented, block),
    (value, form) => {
      expect(print(text`- ${form(value)}`)).not.toMatch(/^(### |\[DISK_FULL\]|```)/m);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a block is exact for a program', () => {
  expect(print(block('a\n### Notes'), { mask, exact: true })).toBe('a\n### Notes');
});

test('bash reads a word back as it was', () => {
  const values = fc.sample(nasty, { seed: 2, numRuns: 200 });
  const script = `printf '%s\\0' ${values.map((value) => print(word(value))).join(' ')}`;
  const output = execFileSync('bash', ['--norc', '-c', script], {
    encoding: 'utf8',
    env: { LC_ALL: 'C.UTF-8' },
  });
  expect(output.split('\0').slice(0, -1)).toEqual(values);
});
