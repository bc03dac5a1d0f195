import { type Command, forEachChild, parse, type ParsedScript, type SyntaxNode } from 'unbash';
import { type Arguments, isSwitchedOn, splitArguments } from '../shared/protocol/arguments';
import { Failure } from '../shared/text/errors';
import { opensBrowser, screenRefusal } from '../shared/protocol/refusals';
import { traitsOf } from '../package/verbs';
import { checkSize, MAX_COMMAND_BYTES, MAX_NESTING, tooDeep, tooLarge } from './limits';
import { CLI, inlineScript, isInert, isShell, programOf, wordsOf } from './programs';
import { refuseCutUrl, refuseIfInteractive } from './refusals';

export interface CommandFacts {
  /** Whether the command may run the CLI. True when in doubt, since the prefix is harmless. */
  calls: boolean;
  /** The command is one plain invocation of a verb that opens a browser. */
  onlyOpens: boolean;
  /** Present when the command is one plain invocation and nothing else. */
  alone?: { words: string[]; session: string };
  /** The verbs that are known without running the command. */
  verbs: string[];
  refusal?: Failure;
}

/** The CLI's name, but not a path through a folder of that name, nor its output folder. */
const NAMES_CLI = /(?<![.\w])(?:playwright-cli|@playwright\/cli)(?![\w/-]|\.\w)/;
/**
 * Flags that take a value and may precede the verb. The host cannot know the installed version's
 * full list.
 */
const FLAGS_WITH_VALUE = [
  'session',
  'config',
  'browser',
  'device',
  'profile',
  'tab',
  'base-url',
  'idle-timeout',
];
const NESTING_NODES = ['Script', 'CompoundList'];
const SUBSTITUTION_NODES = ['Function', 'CommandExpansion', 'ProcessSubstitution'];
const MAY_REPEAT = ['For', 'While', 'ArithmeticFor', 'Select', ...SUBSTITUTION_NODES];
const CAPTURES_OUTPUT = ['Pipeline', 'Redirected', ...SUBSTITUTION_NODES];
const SETS_VARIABLES = ['set', 'printf', 'read'];

/** The text of a command's here-documents and here-strings. */
function inputOf({ redirects }: Command): string {
  const texts = redirects.map((redirect) => {
    if (redirect.type === 'HereDoc') return redirect.body.text;
    return redirect.type === 'HereString' ? redirect.target?.value : '';
  });
  return texts.join('');
}

/** Walks a script's syntax tree once, and gathers what `CommandFacts` needs. */
class ScriptReader {
  readonly verbs: string[] = [];
  lastArguments?: Arguments;
  commandCount = 0;
  /** The CLI is run, or its name is handed to a program that may run it. */
  runsCli = false;
  /** The CLI's name is stored in a variable, a file or a pipe. */
  storesName = false;
  /** The script runs a program that might execute that stored name. */
  runsUnknownCode = false;
  /** The script has no loop, function, substitution, `xargs` or syntax error. */
  isPlain = true;
  /**
   * A budget that includes text reparsed for `bash -c` and `eval`, which keeps the total work
   * linear.
   */
  private charsLeft = MAX_COMMAND_BYTES * 4;

  read(source: string, depth: number): void {
    this.charsLeft -= source.length;
    if (this.charsLeft < 0) throw tooLarge('The command nests too much text inside other shells.');
    this.visit(parse(source), source, depth, false);
  }

  private visit(
    node: SyntaxNode,
    outerSource: string,
    outerDepth: number,
    isCaptured: boolean,
  ): void {
    const depth = NESTING_NODES.includes(node.type) ? outerDepth + 1 : outerDepth;
    if (depth > MAX_NESTING + 1) throw tooDeep();
    const source = node.type === 'Script' ? (node.source ?? outerSource) : outerSource;
    if (node.type === 'Script') this.noteErrors(node, source);
    if (node.type === 'Statement' && node.background) refuseCutUrl(node.command, source);
    if (node.type === 'Command') this.noteCommand(node, depth, isCaptured);
    if (node.type === 'Assignment' && NAMES_CLI.test(node.text)) this.storesName = true;
    if (node.type === 'For' && node.wordlist?.some(({ value }) => NAMES_CLI.test(value)))
      this.storesName = true;
    if (MAY_REPEAT.includes(node.type)) this.isPlain = false;

    const capturesChildren = isCaptured || CAPTURES_OUTPUT.includes(node.type);
    forEachChild(node, (child) => this.visit(child, source, depth, capturesChildren));
  }

  private noteErrors({ errors, pos, end }: ParsedScript, source: string): void {
    if (!errors?.length) return;
    if (errors.some(({ message }) => /nest|depth/i.test(message))) throw tooDeep();
    this.isPlain = false;
    if (NAMES_CLI.test(source.slice(pos, end))) this.runsCli = true;
  }

  private noteCommand(node: Command, depth: number, isCaptured: boolean): void {
    this.commandCount += 1;
    if (!node.name) return;
    const words = wordsOf(node);
    const program = programOf(words, MAX_NESTING);
    if (program.wrappers.includes(CLI)) this.noteInvocation(['exec']);
    if (program.wrappers.includes('xargs')) this.isPlain = false;
    if (program.name === CLI) return this.noteInvocation(program.args);
    refuseIfInteractive(program);

    const input = inputOf(node);
    const script = inlineScript(program) ?? (isShell(program) && input ? input : undefined);
    const namesCli = [...words, input].some((word) => word !== script && NAMES_CLI.test(word));
    if (script?.includes('playwright')) {
      this.read(script, depth);
      // The words of an `eval` are its script.
      if (namesCli && program.name !== 'eval') this.runsCli = true;
    } else if (isInert(program)) {
      const keepsOutput =
        isCaptured || node.redirects.length > 0 || SETS_VARIABLES.includes(program.name);
      if (namesCli && keepsOutput) this.storesName = true;
    } else {
      this.runsUnknownCode = true;
      if (namesCli) this.runsCli = true;
    }
  }

  private noteInvocation(argv: string[]): void {
    const given = splitArguments(argv, (flag) => FLAGS_WITH_VALUE.includes(flag));
    const [verb = ''] = given.words;
    const refusal = screenRefusal(given, traitsOf(verb));
    if (refusal) throw refusal;
    this.runsCli = true;
    this.verbs.push(verb);
    this.lastArguments = given;
  }
}

function aloneFrom(given: Arguments): CommandFacts['alone'] {
  if (isSwitchedOn(given, 'help')) return undefined;
  const session = given.flags.findLast(({ name }) => name === 'session')?.value;
  return { words: given.words, session: typeof session === 'string' ? session : 'default' };
}

/** Decides whether a shell command calls the CLI, whether it only opens a page, and whether it must be refused. */
export function readCommand(command: string): CommandFacts {
  if (!command.includes('playwright')) return { calls: false, onlyOpens: false, verbs: [] };
  const reader = new ScriptReader();
  const { verbs } = reader;
  try {
    checkSize(command);
    reader.read(command, 0);
  } catch (error) {
    // Any other error is a stack overflow in the parser.
    const refusal = error instanceof Failure ? error : tooDeep();
    return { calls: false, onlyOpens: false, verbs, refusal };
  }
  const isOneInvocation = reader.isPlain && reader.commandCount === 1 && verbs.length === 1;
  return {
    calls: reader.runsCli || (reader.storesName && reader.runsUnknownCode),
    alone: isOneInvocation ? aloneFrom(reader.lastArguments as Arguments) : undefined,
    onlyOpens: isOneInvocation && opensBrowser(verbs[0]),
    verbs,
  };
}
