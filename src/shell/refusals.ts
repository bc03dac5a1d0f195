/** The commands that are refused before anything runs. */
import type { SyntaxNode } from 'unbash';
import { Failure } from '../shared/text/errors';
import { INSTEAD_OF_CODEGEN, needsScreen } from '../shared/protocol/refusals';
import { text, word } from '../shared/text/text';
import { MAX_NESTING } from './limits';
import { CLI, programOf, wordsOf, type Program } from './programs';

const INSTEAD_OF_UI =
  'Run it headless: `playwright-cli exec -- npx playwright test`, with `--debug=cli` to pause it.';
const WINDOW_COMMANDS = ['open', 'cr', 'ff', 'wk', 'show-report', 'show-trace'];
const WINDOW_FLAG = /^--(ui(-host|-port)?(=.*)?|headed|debug=inspector)$/;
const URL_OR_PATH = /^(\w+:\/\/|\/|[\w.:-]+[/?])/;
const REST_OF_URL = /^&[^\s&;|<>()#][^\s;|<>()]*/;

/** Throws for a command of the `playwright` test runner that would wait for a person. */
export function refuseIfInteractive({ name, args, wrappers }: Program): void {
  if (name !== 'playwright') return;
  const beforeSeparator = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  // Under xvfb-run a headed test has a screen, and ends by itself.
  const hasScreen = wrappers.includes('xvfb-run');
  const options = beforeSeparator.filter((option) => !(hasScreen && option === '--headed'));
  if (options.includes('--help') || options.includes('-h')) return;

  const command = options.find((option) => !option.startsWith('-')) ?? '';
  if (command === 'codegen') throw needsScreen('playwright codegen', INSTEAD_OF_CODEGEN);
  if (WINDOW_COMMANDS.includes(command)) throw needsScreen(`playwright ${command}`);
  const flag = options.find(
    (option, index) =>
      WINDOW_FLAG.test(option) || (option === '--debug' && options[index + 1] !== 'cli'),
  );
  if (command === 'test' && flag) throw needsScreen(`playwright test ${flag}`, INSTEAD_OF_UI);
}

/**
 * Throws for an unquoted `&` in a URL: `open http://a/?x=1&y=2` would open half the URL in the
 * background, and look like a success.
 */
export function refuseCutUrl(backgrounded: SyntaxNode, source: string): void {
  if (backgrounded.type === 'AndOr' || backgrounded.type === 'Pipeline') {
    const lastCommand = backgrounded.commands.at(-1);
    if (lastCommand) refuseCutUrl(lastCommand, source);
    return;
  }
  if (backgrounded.type !== 'Command' || !backgrounded.name) return;
  const last = backgrounded.args.at(-1);
  if (last?.type !== 'Word' || !URL_OR_PATH.test(last.value)) return;
  const rest = REST_OF_URL.exec(source.slice(last.end, last.end + 500))?.[0];
  if (!rest || !(last.value.includes('?') || rest.includes('='))) return;
  if (programOf(wordsOf(backgrounded), MAX_NESTING).name !== CLI) return;
  throw new Failure(
    'COMMAND_REFUSED',
    text`The shell would cut this URL at its unquoted \`&\`. Nothing was run.`,
    text`Quote it: ${word(last.value + rest)}`,
  );
}
