import fc from 'fast-check';
import { MAX_COMMAND_BYTES, MAX_NESTING } from './limits';
import { readCommand } from './read-command';

test.each([
  ['playwright-cli open', true],
  ['A=1 timeout 30 npx -y @playwright/cli -s shop open "$URL" >log 2>&1 # start', true],
  ['playwright-cli --config my.json open', true],
  ['playwright-cli -s open snapshot', false],
  ['playwright-cli open && echo up', false],
  ['playwright-cli open "$(slow-lookup)"', false],
  ['for u in a b; do playwright-cli open $u; done', false],
  ['xargs -n1 playwright-cli open < urls', false],
])('only opens: %s is %s', (command, expected) => {
  expect(readCommand(command)).toMatchObject({ calls: true, onlyOpens: expected });
});

test.each([
  ['playwright-cli show --annotate', 'snapshot'],
  ['cd x && playwright-cli open --headed http://a.test', 'without `--headed`'],
  [`bash -c 'playwright-cli codegen'`, 'prints the Playwright code'],
  ['npx playwright codegen a.test', 'prints the Playwright code'],
  ['pnpm exec playwright test --ui', '--debug=cli'],
  ['playwright-cli exec -- npx playwright@latest test --debug', '--debug=cli'],
  ['./node_modules/.bin/playwright show-report', 'headless'],
  ['playwright-cli goto http://a.test/?q=1&page=2&sort=up', "'http://a.test/?q=1&page=2&sort=up'"],
  ['true && playwright-cli goto /search?q=1&debug', "'/search?q=1&debug'"],
])('refuses %s', (command, advice) => {
  expect(readCommand(command).refusal).toMatchObject({
    code: 'COMMAND_REFUSED',
    message: expect.stringContaining(advice),
  });
});

test.each([
  'playwright-cli show --help',
  'playwright-cli fill e1 show',
  'playwright-cli type -- --headed',
  'playwright-cli open --headed=false',
  'npx playwright test --debug=cli',
  'xvfb-run npx playwright test --headed',
  'echo "npx playwright codegen"',
  'playwright-cli open http://a.test/?q=1 & wait',
  'playwright-cli open http://a.test/?q=1&& echo a=b',
  'playwright-cli open http://a.test/?q=1&>log',
])('does not refuse %s', (command) => {
  expect(readCommand(command).refusal).toBeUndefined();
});

test.each([
  'npm install -g @playwright/cli',
  'npx playwright test',
  'cat skills/playwright-cli/SKILL.md | python3 -c pass',
])('%s is not a call', (command) => {
  expect(readCommand(command).calls).toBe(false);
});

describe('limits', () => {
  const nest = (open: string, close: string, depth: number) =>
    `${open.repeat(depth)}playwright-cli open${close.repeat(depth)}`;

  test.each([
    ['$(', ')'],
    ['{ ', '; }'],
    ['if true; then ', '; fi'],
    ['eval ', ''],
  ])('nesting of %s', (open, close) => {
    expect(readCommand(nest(open, close, MAX_NESTING - 1)).calls).toBe(true);
    for (const depth of [MAX_NESTING + 2, 5000])
      expect(readCommand(nest(open, close, depth)).refusal?.code).toBe('COMMAND_TOO_LARGE');
  });

  test('size counts bytes, and only where Playwright is named', () => {
    const text = '会'.repeat(MAX_COMMAND_BYTES / 3);
    expect(readCommand(`playwright-cli type ${text}`).refusal?.code).toBe('COMMAND_TOO_LARGE');
    expect(readCommand(`echo ${text}${text}`)).toEqual({
      calls: false,
      onlyOpens: false,
      verbs: [],
    });
  });

  test('no text makes it throw', () => {
    const token = fc.constantFrom(
      'playwright-cli',
      'open',
      ' ',
      '\n',
      '$(',
      ')',
      '"',
      "'",
      '`',
      '<<E',
      '&',
      '|',
      '{',
      'if',
      'npx',
      'eval',
      'constructor',
      '\\',
    );
    fc.assert(
      fc.property(
        fc.array(token, { maxLength: 25 }),
        (tokens) => typeof readCommand(tokens.join('')).calls === 'boolean',
      ),
      { seed: 1, numRuns: 3000 },
    );
  });
});
