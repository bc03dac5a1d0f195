import { refIn, useAgent } from './support/platform';
import { useSite } from './support/site';

const KEY = `sk-live-${'Zq8xW2-'.repeat(20)}end`;
const HUGE = Array.from({ length: 1250 }, (_, index) => `k${index}-`.padEnd(8, 'Q')).join('');
const site = useSite({
  '/many': `${'<button>b</button>'.repeat(1300)}<a href=/whoami>Site admin</a>`,
  '/key': `<p onclick="">Your key is ${KEY}</p><p>Your key is ${KEY}</p><input disabled value="${KEY}">`,
  '/huge': `<p id=key>${HUGE}</p>`,
});
const secrets = () =>
  Object.entries({ user: 'admin', pin: '1234', key: KEY, huge: HUGE }).map(([name, value]) => ({
    name,
    value,
    origins: site.url,
  }));
const t = useAgent(() => ({ secrets: secrets() }));
beforeAll(() => t.agent.ok(`open ${site.url}`));

test('matching uses the real text, and the result shows it masked', async () => {
  await t.agent.ok('tab-new /many');
  const found = await t.agent.ok(`query 'role=link name="Site admin"'`);
  expect(found).toContain('link "Site <secret>user</secret>"');
  expect(await t.agent.ok(`wait 'exists:name~="site adm"'`)).toContain('holds');
  expect(await t.agent.ok(`click 'role=link name="Site admin"'`)).toContain('I am nobody');
});

test('a ref is never masked, in a result or in a file', async () => {
  await t.agent.ok('tab-new /many');
  const text = await t.agent.sh(
    `playwright-cli snapshot | grep 'e1234]'; playwright-cli snapshot --filename=./s.yml >/dev/null; grep 'e1234]' s.yml`,
  );
  expect(text.match(/\[ref=(f\d+)?e1234\]/g)).toHaveLength(2);
  const ref = refIn(text, 'e1234');
  expect(await t.agent.ok(`--json snapshot | grep 'e1234'`)).toContain(`"ref": "${ref}"`);
  await t.agent.ok(`click ${ref}`);
  await t.agent.ok('goto /');
  expect(await t.agent.fails(`click ${ref}`)).toContain(`Ref ${ref} not found`);
});

test('our own words are never masked, while the same word from another program is', async () => {
  const text = await t.agent.sh(`playwright-cli run-code 'page => 1'; echo 'the admin account'`);
  expect(text).toMatch(/that an admin must allow it\.\nthe <secret>user<\/secret> account/);
});

test('no part shows of a secret that Playwright or we have shortened', async () => {
  const commands = [
    'goto /key',
    'click p',
    'click input --timeout=100',
    `generate-locator 'p >> nth=0'`,
    'query role=paragraph',
    'snapshot --interactive-only',
    `click 'role=button name="key"'`,
  ];
  const text = await t.agent.sh(commands.map((command) => `playwright-cli ${command}`).join('; '));
  expect(text).toMatch(/elements match[^]*<secret>key<\/secret>/);
  expect(text).not.toMatch(/sk-|Zq8/);
});

test('a secret of 10,000 characters is masked', async () => {
  await t.agent.ok('goto /huge');
  expect(await t.agent.ok('--raw eval key.textContent')).toBe('"<secret>huge</secret>"\n');
});
