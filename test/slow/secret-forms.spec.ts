import { readFileSync } from 'node:fs';
import { useCases } from '../support/cases';

const VALUES = {
  pw: 'Tr0ub4dor&3 x_y*z|Q',
  key: 'sk_live_a1B2c3D4e5F6g7H8',
  card: '4111222233334444',
  mail: 'Jane.Doe@Example.com',
  iban: 'de89370400440532013000',
  zh: '密码是春眠不觉晓88',
  code: '482913',
  pin: '7305',
};
const secrets = Object.entries(VALUES).map(([name, value]) => ({
  name,
  value,
  origins: '127.0.0.1',
}));
const { t, ok, visit, show, value } = useCases({ '/did': () => 'ok' }, () => ({ secrets }));
const run = (...commands: string[]) =>
  t.agent.sh(commands.map((words) => `playwright-cli ${words}`).join('; '));

test('a secret that the page regroups or prints in another case is masked', async () => {
  await visit('secret-review-page');
  const review = await run(
    `fill '#c' --secret card`,
    `fill '#m' --secret mail`,
    `fill '#i' --secret iban`,
    `click '#go'`,
    'read',
  );
  expect(review).toMatch(/Card <secret>card<[^]*as <secret>mail<[^]*IBAN <secret>iban</);
  await visit('secret-regrouped-field');
  const regrouped = await run(`fill '#a' --secret card`, `click '#go'`, 'request-body 2', 'reload');
  expect(regrouped).toContain('card=<secret>card</secret>');
  expect(review + regrouped).not.toMatch(/2222|jane|DE89/i);
});

test('so is one that markup splits or dots shorten, in results and in files', async () => {
  await visit('secret-markup');
  const text = await run(
    `fill '#k' --secret key`,
    `fill '#p' --secret pw`,
    `click '#go'`,
    'read | cat',
    'read table --csv',
    'find mark',
    `query 'name~="live"'`,
    `eval o.innerHTML`,
    'snapshot --filename=./s.yml && cat s.yml',
  );
  expect(text).toContain('<secret>key</secret>');
  expect(text).not.toMatch(/a1B2|sk_live|Tr0/);
  await show('<p><mark>密码是</mark>春眠<a href=/>不觉晓</a>88，请保管');
  expect(await run('snapshot', 'read')).not.toMatch(/春眠|不觉晓/);
});

test('so is one that is spread over boxes, while ordinary text stays', async () => {
  const boxes = (parts: Iterable<string>, box: (part: string) => string) =>
    [...parts].map(box).join('');
  await show(`${boxes(['4111', '2222', '3333', '4444'], (part) => `<label>Part <input value=${part}></label>`)}<hr>
    ${boxes(VALUES.pin, (digit) => `<input value=${digit}>`)}<div style="display:flex">${boxes(VALUES.code, (digit) => `<div>${digit}</div>`)}</div>
    <p>Total 4,829.13 and 4829.13 on order 1482 9135, room 73 05, Jane Doe`);
  const text = (await run('snapshot', 'read')).replace(/\[ref=\w+\]|- Page URL.*/g, '');
  const ordinary = 'Total 4,829.13 and 4829.13 on order 1482 9135, room 73 05, Jane Doe';
  expect(text).toContain(ordinary);
  expect(text.replaceAll(ordinary, '')).not.toMatch(/\d/);
});

test('a screenshot has the same pixels whichever secret the page shows, and the page is left as it was', async () => {
  const picture = async (secret: string, words: string) => {
    const [start, end] = [secret.slice(0, 7), secret.slice(7)];
    await show(`<style>* { font: 16px monospace }</style><main><p>Key: <mark>${start}</mark>${end}.</p><input size=30 value="${secret}">
      <iframe srcdoc="<pre>${secret}</pre>"></iframe><svg><text y=20 textLength=250>${secret}</text></svg></main>`);
    await ok(`screenshot ${words} --filename=./secret.png`);
    return readFileSync(t.sandbox.path('secret.png'), 'base64');
  };
  const [other, plain] = [VALUES.key.toUpperCase(), 'x'.repeat(VALUES.key.length)];
  for (const words of ['', '--full-page --hires', 'main']) {
    const covered = await picture(VALUES.key, words);
    expect((await picture(other, words)) === covered).toBe(true);
    expect((await picture(plain, words)) === covered).toBe(false);
  }
  await picture(VALUES.key, '');
  expect(
    await value(
      '[CSS.highlights.size, document.getAnimations().length, document.adoptedStyleSheets.length]',
    ),
  ).toEqual([0, 0, 0]);
});
