import { AgentError } from '../../contract/errors';
import { shellWord } from '../../contract/shell-word';
import type { Catalog, Verb } from './catalog';
import { nearest } from './similarity';

export type FlagValue = string | boolean | string[];

export interface Command {
  verb: Verb;
  args: string[];
  /** Stock's flags, as stock would parse them. */
  flags: Record<string, FlagValue>;
  /** Our flags, checked against their declarations. */
  own: Record<string, string | number | boolean | undefined>;
  session: string;
  explicitSession: boolean;
  raw: boolean;
  json: boolean;
}

/** A command line that is answered without a browser. */
type Question = { help: string } | { version: true };

/** A wrong command line. Like stock, we print it on stderr. */
export class UsageError extends AgentError {}

const SHORT_FLAGS: Record<string, string> = { s: 'session', g: 'global', h: 'help', v: 'version' };
const GLOBAL_FLAGS = ['session', 'raw', 'json', 'help', 'version'];
/** The argument that each of these flags takes the place of. */
const STAND_INS: Record<string, string> = { fill: 'secret', select: 'label' };

const isFlag = (word: string): boolean => /^(--.|-[A-Za-z])/.test(word);

function asValue(word: string): string {
  return `If it is a value, put it last, after \`--\`: -- ${shellWord(word)}`;
}

function tokenize(
  argv: string[],
  booleans: Set<string>,
): { words: string[]; flags: Record<string, FlagValue>; spelling: Map<string, string> } {
  const words: string[] = [];
  const flags: Record<string, FlagValue> = Object.create(null);
  const spelling = new Map<string, string>();
  for (const rest = [...argv]; rest.length;) {
    const word = rest.shift() as string;
    if (word === '--') words.push(...rest.splice(0));
    else if (!isFlag(word)) words.push(word);
    else {
      const [, dashes, negated, given, inline] = /^(--?)(no-(?=.))?([^=]*)(?:=(.*))?$/s.exec(
        word,
      ) as string[];
      const name =
        dashes === '-' && !negated && Object.hasOwn(SHORT_FLAGS, given)
          ? SHORT_FLAGS[given]
          : dashes === '--'
            ? given
            : undefined;
      // `fill e3 -v` means the text, not the version.
      if (!name || (['-h', '-v'].includes(word) && words.length > 1))
        throw new UsageError(`"${word}" reads as flags. ${asValue(word)}`);
      let value: string | boolean;
      if (negated) value = false;
      else if (!booleans.has(name))
        value =
          inline ??
          (rest.length && rest[0] !== '--' && !isFlag(rest[0]) ? (rest.shift() as string) : true);
      else if (inline !== undefined && !/^(true|false)$/.test(inline))
        throw new UsageError(`--${name} takes no value. Write --${name} or --no-${name}.`);
      else
        value =
          (inline ?? (/^(true|false)$/.test(rest[0] ?? '') ? rest.shift() : 'true')) === 'true';
      const earlier = flags[name];
      flags[name] =
        typeof value === 'string' && earlier && earlier !== true ? [earlier, value].flat() : value;
      spelling.set(name, word);
    }
  }
  return { words, flags, spelling };
}

/** The shell splits an unquoted `role=button name="Save"` in two. */
function joinQueries(args: string[]): string[] {
  return args.reduce<string[]>((joined, word) => {
    const name = /^(name~?=)(.*)$/s.exec(word);
    if (!name || !/^((exists|gone):)?role=[a-z]+$/.test(joined.at(-1) ?? ''))
      return [...joined, word];
    return [
      ...joined.slice(0, -1),
      `${joined.at(-1)} ${name[1]}${/^["']/.test(name[2]) ? name[2] : JSON.stringify(name[2])}`,
    ];
  }, []);
}

function ownValue(verb: Verb, name: string, value: FlagValue): string | number | boolean {
  const { type, help } = verb.ownFlags[name];
  if (type === 'boolean') return value === true;
  if (
    typeof value !== 'string' ||
    (type === 'integer' ? !/^[1-9]\d{0,8}$/.test(value) : value === '')
  ) {
    throw new UsageError(
      `--${name} takes one ${type === 'integer' ? 'whole number above 0' : 'value'}: ${help}.`,
    );
  }
  return type === 'integer' ? Number(value) : value;
}

function checkArguments({ verb, args, own }: Command): void {
  const usage = verb.help.split('\n')[0];
  const standIn = own[STAND_INS[verb.name]] === undefined ? 0 : 1;
  const most = verb.args.length - standIn;
  const least = (usage.match(/<[^>]+>/g) ?? []).length - standIn;
  if (args.length > most && !verb.variadic) {
    throw new UsageError(
      `error: too many arguments: expected ${most}, received ${args.length}. Quote a value that has spaces.\nUsage: ${usage}`,
    );
  }
  if (args.length < least)
    throw new UsageError(`error: missing <${verb.args[args.length]}>.\nUsage: ${usage}`);
}

export function parseCommandLine(
  argv: string[],
  catalog: Catalog,
  sessionVariable: string,
): Command | Question {
  const { words, flags: given, spelling } = tokenize(argv, catalog.booleans);
  const [name, ...args] = words;
  if (given.version) return { version: true };
  const verb = name === undefined ? undefined : catalog.verb(name);
  if (given.help || name === undefined || name === 'help')
    return { help: (verb ?? catalog.verb(args[0]))?.help ?? catalog.help };
  if (!verb) {
    const [guess] = nearest(name, catalog.names, (other) => other, 1);
    throw new UsageError(
      `Unknown command: ${name}.${guess ? ` Did you mean \`${guess}\`?` : ''} \`playwright-cli --help\` lists them all.`,
    );
  }
  if (given.session !== undefined && (typeof given.session !== 'string' || !given.session))
    throw new UsageError('-s takes one name, as in -s=shop.');

  const session = given.session || sessionVariable;
  const command: Command = {
    verb,
    args: name === 'exec' ? args : joinQueries(args),
    flags: {},
    own: {},
    session: session || 'default',
    explicitSession: Boolean(session),
    raw: given.raw === true || verb.raw,
    json: given.json === true,
  };
  for (const [flag, value] of Object.entries(given)) {
    if (GLOBAL_FLAGS.includes(flag)) continue;
    if (Object.hasOwn(verb.ownFlags, flag)) command.own[flag] = ownValue(verb, flag, value);
    else if (
      verb.stockFlags.includes(flag) ||
      (value === false && verb.stockFlags.includes(`no-${flag}`)) ||
      !catalog.isComplete
    )
      command.flags[flag] = value;
    else
      throw new UsageError(
        `Unknown option: --${flag}. ${asValue(spelling.get(flag) ?? flag)}\n\n${verb.help}`,
      );
  }
  if (catalog.isComplete) checkArguments(command);
  return command;
}

/** The flags as words that stock parses back to the same values. */
export function flagWords(flags: Record<string, FlagValue>): string[] {
  return Object.entries(flags).flatMap(([name, value]) =>
    typeof value === 'boolean'
      ? [`--${value ? '' : 'no-'}${name}`]
      : [value].flat().map((each) => `--${name}=${each}`),
  );
}
