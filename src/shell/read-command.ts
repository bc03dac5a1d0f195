import { forEachChild, parse, type Command, type ParsedScript, type SyntaxNode } from 'unbash';
import { Failure } from '../contract/errors';
import { cliRefusal, runnerRefusal, verbIn } from '../contract/refusals';
import { CLI, inlineScript, isInert, isShell, programOf, type Program } from './programs';

/** Linux takes 131,071 bytes in one argument, and the prefix needs some of them. */
export const MAX_COMMAND_BYTES = 128_000;
export const MAX_NESTING = 32;

export interface Reading {
  /** Whether the command may run the CLI. When in doubt it does: the prefix is harmless. */
  calls: boolean;
  onlyOpens: boolean;
  /** The verbs that can be read without running the command. */
  verbs: string[];
  refusal?: Failure;
}

/** The CLI's name, but not a path through a folder of that name, nor its output folder. */
const NAMES_CLI = /(?<![.\w])(?:playwright-cli|@playwright\/cli)(?![\w/-]|\.\w)/;
const NESTING = new Set(['Script', 'CompoundList']);

function tooLarge(reason: string): Failure {
  return new Failure('COMMAND_TOO_LARGE', reason);
}

function tooDeep(): Failure {
  return tooLarge(`The command nests more than ${MAX_NESTING} levels deep.`);
}

/**
 * The parser reads a substitution again for each one around it, so their depth is bounded before it runs.
 * Quotes are ignored here: text that opens this many without closing one is not a real command.
 */
function checkSubstitutionDepth(command: string): void {
  const open: boolean[] = [];
  let depth = 0;
  for (const [token] of command.matchAll(/[$<>]?\(|\$?[{[]|[)}\]]/g)) {
    if (/[)}\]]/.test(token)) depth -= Number(open.pop() ?? false);
    else depth += Number(open[open.push(token.length > 1) - 1]);
    if (depth > MAX_NESTING) throw tooDeep();
  }
}

/** Walks a script once and gathers what the three questions need. */
class Survey {
  readonly verbs: string[] = [];
  commands = 0;
  /** The CLI is run, or its name is handed to a program that may run it. */
  direct = false;
  /** The name is stored in a variable, a file or a pipe. */
  stored = false;
  /** Some program could run what was stored. */
  executes = false;
  /** Every word is literal, and no command repeats. */
  plain = true;
  /** Text parsed again inside `bash -c` and `eval` counts too, which keeps the total linear. */
  private budget = MAX_COMMAND_BYTES * 4;

  read(source: string, depth: number): void {
    this.budget -= source.length;
    if (this.budget < 0) throw tooLarge('The command nests too much text inside other shells.');
    this.visit(parse(source), source, depth, false);
  }

  private visit(node: SyntaxNode, source: string, depth: number, captured: boolean): void {
    const level = NESTING.has(node.type) ? depth + 1 : depth;
    if (level > MAX_NESTING + 1) throw tooDeep();
    let text = source;
    if (node.type === 'Script') {
      text = node.source ?? source;
      this.noteErrors(node, text);
    }
    if (node.type === 'Statement' && node.background) refuseCutUrl(node.command, text);
    if (node.type === 'Command') this.command(node, level, captured);
    else if (node.type === 'Assignment' && NAMES_CLI.test(node.text)) this.stored = true;
    else if (node.type === 'For' && node.wordlist?.some((word) => NAMES_CLI.test(word.value)))
      this.stored = true;
    if (
      /^(For|While|ArithmeticFor|Select|Function|CommandExpansion|ProcessSubstitution)$/.test(
        node.type,
      )
    )
      this.plain = false;

    const captures =
      captured ||
      /^(Pipeline|Redirected|Function|CommandExpansion|ProcessSubstitution)$/.test(node.type);
    forEachChild(node, (child) => this.visit(child, text, level, captures));
  }

  private noteErrors({ errors, pos, end }: ParsedScript, source: string): void {
    if (!errors?.length) return;
    if (errors.some(({ message }) => /nest|depth/i.test(message))) throw tooDeep();
    this.plain = false;
    this.direct ||= NAMES_CLI.test(source.slice(pos, end));
  }

  private command(node: Command, depth: number, captured: boolean): void {
    this.commands += 1;
    if (!node.name) return;
    const words = [
      node.name.value,
      ...node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text)),
    ];
    const input = node.redirects
      .map((redirect) =>
        redirect.type === 'HereDoc'
          ? redirect.body.text
          : redirect.type === 'HereString'
            ? (redirect.target?.value ?? '')
            : '',
      )
      .join('');
    const program = programOf(words, MAX_NESTING);
    if (program.wrappers.includes(CLI)) this.invocation(['exec']);
    if (program.wrappers.includes('xargs')) this.plain = false;
    if (program.name === CLI) return this.invocation(program.args);
    refuseRunner(program);

    const script = inlineScript(program) ?? (isShell(program) && input ? input : undefined);
    const named = [...words, input].some((word) => word !== script && NAMES_CLI.test(word));
    if (script !== undefined && /playwright/.test(script)) {
      this.read(script, depth);
      if (program.name === 'eval') return;
      this.direct ||= named;
    } else if (isInert(program)) {
      this.stored ||=
        named &&
        (captured || node.redirects.length > 0 || ['set', 'printf', 'read'].includes(program.name));
    } else {
      this.executes = true;
      this.direct ||= named;
    }
  }

  private invocation(argv: string[]): void {
    const refusal = cliRefusal(argv);
    if (refusal) throw refusal;
    this.direct = true;
    this.verbs.push(verbIn(argv) ?? '');
  }
}

function refuseRunner({ name, args, wrappers }: Program): void {
  // Under xvfb-run a headed test has a screen, and ends by itself.
  const argv = wrappers.includes('xvfb-run') ? args.filter((word) => word !== '--headed') : args;
  const refusal = name === 'playwright' ? runnerRefusal(argv) : undefined;
  if (refusal) throw refusal;
}

/** `open http://a/?x=1&y=2` opens half the URL in the background, and looks like a success. */
function refuseCutUrl(node: SyntaxNode, source: string): void {
  if (node.type === 'AndOr' || node.type === 'Pipeline')
    return node.commands.slice(-1).forEach((last) => refuseCutUrl(last, source));
  const last = node.type === 'Command' ? node.args.at(-1) : undefined;
  if (
    node.type !== 'Command' ||
    !node.name ||
    last?.type !== 'Word' ||
    !/^(\w+:\/\/|\/|[\w.:-]+[/?]).*/.test(last.value)
  )
    return;
  const rest = /^&[^\s&;|<>()#][^\s;|<>()]*/.exec(source.slice(last.end, last.end + 500))?.[0];
  if (!rest || !(last.value.includes('?') || rest.includes('='))) return;
  const words = [node.name, ...node.args].map((word) =>
    word.type === 'Word' ? word.value : word.text,
  );
  if (programOf(words, MAX_NESTING).name !== CLI) return;
  throw new Failure(
    'COMMAND_REFUSED',
    'The shell would cut this URL at its unquoted `&`. Nothing was run.',
    `Quote it: '${last.value}${rest}'`,
  );
}

/** Decides whether a shell command calls the CLI, whether it only opens a page, and whether it must be refused. */
export function readCommand(command: string): Reading {
  const untouched = { calls: false, onlyOpens: false, verbs: [] };
  if (!command.includes('playwright')) return untouched;
  const survey = new Survey();
  try {
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES)
      throw tooLarge(`The command is longer than ${MAX_COMMAND_BYTES} bytes.`);
    checkSubstitutionDepth(command);
    survey.read(command, 0);
  } catch (error) {
    const refusal = error instanceof Failure ? error : tooDeep();
    return { ...untouched, verbs: survey.verbs, refusal };
  }
  const { verbs, direct, stored, executes, plain, commands } = survey;
  return {
    calls: direct || (stored && executes),
    onlyOpens: plain && commands === 1 && verbs.join() === 'open',
    verbs,
  };
}
