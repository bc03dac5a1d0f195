import fc from 'fast-check';
import { maskFor } from './mask';

const base64 = (text: string) => Buffer.from(text).toString('base64');

test('a secret is masked in every form', () => {
  const tail = fc.string({ unit: fc.constantFrom(...`ab1 "'\\/+&<%=?\né会👋`), maxLength: 10 });
  const property = fc.property(tail, fc.string({ maxLength: 4 }), (rest, before) => {
    const value = `pass${rest}word`;
    const mask = maskFor([{ name: 'key', value }]);
    const json = (text: string) => JSON.stringify(text).slice(1, -1);
    const forms = [
      value,
      json(value),
      json(json(value)),
      encodeURIComponent(value),
      encodeURI(value),
      new URLSearchParams({ a: value }).toString().slice(2),
      base64(value).replace(/=+$/, ''),
    ];
    for (const form of forms) expect(mask(`[${form}]`)).toBe('[<secret>key</secret>]');
    for (const form of [
      base64(`${before}${value}!`),
      Buffer.from(before + value).toString('base64url'),
    ])
      expect(mask(form)).toContain('<secret>key</secret>');
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('masking twice changes nothing, and the longer of two secrets wins', () => {
  const mask = maskFor([
    { name: 'short', value: 'secret' },
    { name: 'long', value: 'secret-and-more' },
  ]);
  expect(mask(mask('secret, secret-and-more'))).toBe(
    '<secret>short</secret>, <secret>long</secret>',
  );
});

test('a secret of any length is masked, and so is a long start of it', () => {
  const value = 'a/'.repeat(50_000);
  const mask = maskFor([{ name: 'key', value }]);
  expect(mask(`(${encodeURIComponent(value)})`)).toBe('(<secret>key</secret>)');
  expect(mask(`(${value.slice(0, 999)})`)).toBe('(<secret>key</secret>)');
});

test('the start of a secret is masked where Playwright has cut it, and only there', () => {
  const mask = maskFor([
    { name: 'key', value: 'sk-live-0123456789-0123456789-0123456789' },
    { name: 'short', value: 'Password1!' },
  ]);
  const cut = { mayBeCut: true };
  expect(mask('<p>Key: sk-li…</p>', cut)).toBe('<p>Key: <secret>key</secret>…</p>');
  expect(mask("getByText('Key: sk-live-')", cut)).toBe("getByText('Key: <secret>key</secret>')");
  expect(mask("getByLabel('Password')", cut)).toBe("getByLabel('Password')");
  expect(mask('sk-li…')).toBe('sk-li…');
});

test('only a secret that lies wholly within spared text is spared', () => {
  const mask = maskFor([{ name: 'pin', value: '1234' }]);
  expect(mask('1234 [ref=e1234] id=12345', { exempt: /id=12/g })).toBe(
    '<secret>pin</secret> [ref=e1234] id=<secret>pin</secret>5',
  );
});

test('a secret is masked in any grouping, case and width', () => {
  const value = 'De89-370400440532密码';
  const mask = maskFor([{ name: 'key', value }]);
  const characters = [...value.replace('-', '')];
  const gaps = fc.array(fc.constantFrom('', '', ' ', '-', ' - ', '\u00a0', '%20', '</b><b>'), {
    minLength: 18,
    maxLength: 18,
  });
  const property = fc.property(gaps, fc.boolean(), (between, isUpper) => {
    const cased = characters.map((each) => (isUpper ? each.toUpperCase() : each.toLowerCase()));
    const regrouped = cased.map((each, index) => (index ? between[index] : '') + each).join('');
    expect(mask(`(${regrouped})`)).toBe('(<secret>key</secret>)');
  });
  fc.assert(property, { seed: 7 });
  expect(mask('ＤＥ８９３７０４００４４０５３２密码')).toBe('<secret>key</secret>');
});

test('a secret that is a plain word, or a few digits, leaves its lookalikes alone', () => {
  const mask = maskFor(
    ['password', 'therapist', '1234', '120450'].map((value) => ({ name: 'key', value })),
  );
  const ordinary = 'Password, the rapist, pages 1 2 3 4, 1204.50, 12/04/50, 9120 4507';
  expect(mask(ordinary)).toBe(ordinary);
  expect(mask('120 450')).toBe('<secret>key</secret>');
});
