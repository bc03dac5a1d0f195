import { catalogFor } from '../verbs';
import { parseCommandLine } from './parse';

const catalog = catalogFor('node_modules/@playwright/cli');
const parse = (line: string, sessionVariable = ''): any =>
  parseCommandLine(line.split(' '), catalog, { sessionVariable, cliVersion: '1.2.3' });

test.each([
  [
    'click e1 --timeout 50 --force',
    { verb: 'click', args: ['e1'], flags: { timeout: 50, force: true }, format: 'text' },
  ],
  [
    '--json -s shop fill e1 -5 --submit=false',
    { args: ['e1', '-5'], stockFlags: { submit: false }, session: 'shop', format: 'json' },
  ],
  ['fill e1 -- --json', { args: ['e1', '--json'], format: 'text' }],
  ['fill e1 --secret=key', { args: ['e1'], flags: { secret: 'key' } }],
  ['click role=button name=Save', { args: ['role=button name="Save"'] }],
  ['exec -- echo role=button name=Save', { args: ['echo', 'role=button', 'name=Save'] }],
  ['drop e1 --path=a --path=b', { stockFlags: { path: ['a', 'b'] } }],
  ['attach tw-1', { session: 'tw-1', namesSession: false }],
])('%s', (line, request) => expect(parse(line).request).toMatchObject(request));

test('the flag names the session before the variable does', () => {
  expect(
    [parse('status', 'env'), parse('-s=flag status', 'env')].map(({ request }) => request.session),
  ).toEqual(['env', 'flag']);
});

test.each([
  ['clik e1', 'Did you mean `click`', ''],
  ['click', 'missing <target>', 'click'],
  ['fill e1 a b', 'too many arguments', 'fill'],
  ['fill e1 a --secret=key', 'too many arguments', 'fill'],
  ['fill e1 -v', '-- -v', 'fill'],
  ['click e1 --force=maybe', 'takes no value', 'click'],
  ['click e1 --timeout=soon', 'whole number', 'click'],
  ['click e1 --constructor', 'Unknown option', 'click'],
  ['cookie-list --tab=t1', 'Unknown option', 'cookie-list'],
  ['-s=a -s=b status', 'takes one name', 'status'],
  ['open --headed', '[COMMAND_REFUSED]', 'open'],
])('%s is a mistake', (line, message, verbName) => {
  expect(parse(line).outcome.error.message).toContain(message);
  expect(parse(`--json ${line}`)).toMatchObject({ verbName, format: 'json' });
});

test('help and the version are answered at once, even for a verb that is refused', () => {
  expect(parse('--version').outcome.summary.fields).toEqual({ version: '1.2.3' });
  expect(parse('help wait').outcome.summary.fields.help).toMatch(
    /^playwright-cli wait <condition>[^]*--tab/,
  );
  expect(parse('show --help').outcome.error).toBeUndefined();
});
