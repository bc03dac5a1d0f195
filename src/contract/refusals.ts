import { Failure } from './errors';

const TO_GENERATE =
  'Drive the page with `playwright-cli`: each result prints the Playwright code it ran.';
const TO_TEST =
  'Run it headless: `playwright-cli exec -- npx playwright test`, with `--debug=cli` to pause it.';

function needsScreen(what: string, instead?: string): Failure {
  return new Failure(
    'COMMAND_REFUSED',
    `\`${what}\` waits for a person at a screen, and this sandbox has neither.`,
    instead,
  );
}

/** Options end at `--`; what follows is text. */
export function optionsIn(argv: string[]): string[] {
  return argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
}

const asksForHelp = (options: string[]): boolean =>
  options.includes('--help') || options.includes('-h');

/** The verb of a `playwright-cli` command line, without knowing the installed version's flags. */
export function verbIn(argv: string[]): string | undefined {
  const takesValue = /^(-s|--(session|config|browser|device|profile|tab|base-url|idle-timeout))$/;
  return argv.find(
    (word, index) => !word.startsWith('-') && !takesValue.test(argv[index - 1] ?? ''),
  );
}

/** Why this `playwright-cli` command line would hang a headless sandbox, if it would. */
export function cliRefusal(argv: string[]): Failure | undefined {
  const options = optionsIn(argv);
  if (asksForHelp(options)) return undefined;
  const verb = verbIn(options);
  if (verb === 'show' || verb === 'tray') return needsScreen(`playwright-cli ${verb}`);
  if (verb === 'codegen') return needsScreen('codegen', TO_GENERATE);
  const headed = options.some(
    (word, index) =>
      word === '--headed=true' || (word === '--headed' && options[index + 1] !== 'false'),
  );
  return headed && verb === 'open'
    ? needsScreen('--headed', 'Run the same command without `--headed`.')
    : undefined;
}

/** The same for the `playwright` test runner. */
export function runnerRefusal(argv: string[]): Failure | undefined {
  const options = optionsIn(argv);
  if (asksForHelp(options)) return undefined;
  const verb = options.find((word) => !word.startsWith('-')) ?? '';
  if (verb === 'codegen') return needsScreen('playwright codegen', TO_GENERATE);
  if (['open', 'cr', 'ff', 'wk', 'show-report', 'show-trace'].includes(verb))
    return needsScreen(`playwright ${verb}`);
  const flag = options.find(
    (word, index) =>
      /^--(ui(-host|-port)?(=.*)?|headed|debug=inspector)$/.test(word) ||
      (word === '--debug' && options[index + 1] !== 'cli'),
  );
  return verb === 'test' && flag ? needsScreen(`playwright test ${flag}`, TO_TEST) : undefined;
}
