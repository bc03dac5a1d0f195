import fc from 'fast-check';
import { redactor } from './redact';

const base64 = (text: string) => Buffer.from(text).toString('base64');

test('a secret is masked in every form', () => {
  const tail = fc.string({ unit: fc.constantFrom(...`ab1 "'\\/+&<%=?\né会👋`), maxLength: 10 });
  const property = fc.property(tail, fc.string({ maxLength: 4 }), (rest, before) => {
    const value = `pass${rest}word`;
    const redact = redactor([{ name: 'key', value }]);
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
    for (const form of forms) expect(redact(`[${form}]`)).toBe('[<secret>key</secret>]');
    for (const form of [
      base64(`${before}${value}!`),
      Buffer.from(before + value).toString('base64url'),
    ])
      expect(redact(form)).toContain('<secret>key</secret>');
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('masking twice changes nothing, and the longer of two secrets wins', () => {
  const redact = redactor([
    { name: 'short', value: 'secret' },
    { name: 'long', value: 'secret-and-more' },
  ]);
  expect(redact(redact('secret, secret-and-more'))).toBe(
    '<secret>short</secret>, <secret>long</secret>',
  );
});
