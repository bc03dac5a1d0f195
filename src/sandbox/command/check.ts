/** Validates a command line's flags and arguments. Each error names the fix. */
import type { Arguments, GivenFlag } from '../../shared/protocol/arguments';
import { own, text, word, type Wording } from '../../shared/text/text';
import type { Catalog, Syntax } from './catalog';
import type { Declaration, Flag } from './declaration';
import { UsageError } from './errors';
import type { CommandRequest, StockFlagValue } from './request';

const GLOBAL_FLAGS = ['session', 'raw', 'json', 'help', 'version'];

function howToPassAsValue(typed: string): Wording {
  return text`If it is a value, put it last, after \`--\`: -- ${word(typed)}`;
}

export function checkFlagWords({ flags }: Arguments, catalog: Catalog<Declaration>): void {
  for (const { name, value, typed } of flags) {
    if (name === undefined)
      throw new UsageError(text`"${typed}" reads as flags. ${howToPassAsValue(typed)}`);
    if (typeof value === 'string' && !catalog.takesValue(name))
      throw new UsageError(own(`--${name} takes no value. Write --${name} or --no-${name}.`));
  }
}

/** As in stock, a repeated string flag gives a list, and for a repeated switch the last wins. */
function valueOf(flags: GivenFlag[], name: string): StockFlagValue | undefined {
  const values = flags.filter((flag) => flag.name === name).map(({ value }) => value);
  const texts = values.filter((value) => typeof value === 'string');
  return texts.length > 1 ? texts : values.at(-1);
}

export function sessionIn({ flags }: Arguments): string | undefined {
  const session = valueOf(flags, 'session');
  if (session === undefined || (typeof session === 'string' && session)) return session;
  throw new UsageError(text`-s takes one name, as in -s=shop.`);
}

function typedValue(name: string, flag: Flag, value: StockFlagValue): string | number | boolean {
  if (flag.type === 'boolean') return value === true;
  if (flag.mayBeEmpty && value === true) return '';
  if (typeof value === 'string') {
    if (flag.type === 'string' && value) return value;
    if (flag.type === 'integer' && /^[1-9]\d{0,8}$/.test(value)) return Number(value);
  }
  const wanted = flag.type === 'integer' ? 'whole number above 0' : 'value';
  throw new UsageError(own(`--${name} takes one ${wanted}: ${flag.help}.`));
}

/** Separates our flags from stock's. If stock lists no flags, unknown ones are passed to it. */
export function partitionFlags(
  given: Arguments,
  syntax: Syntax,
  stockListsFlags: boolean,
): Pick<CommandRequest, 'flags' | 'stockFlags'> {
  const flags: CommandRequest['flags'] = {};
  const stockFlags: CommandRequest['stockFlags'] = {};
  for (const { name = '', typed } of given.flags) {
    if (GLOBAL_FLAGS.includes(name)) continue;
    const value = valueOf(given.flags, name) as StockFlagValue;
    const isAmong = (names: string[]): boolean =>
      names.includes(name) || (value === false && names.includes(`no-${name}`));
    if (Object.hasOwn(syntax.flags, name)) {
      flags[name] = typedValue(name, syntax.flags[name], value);
    } else if (isAmong(syntax.stockFlags) || !stockListsFlags) {
      stockFlags[name] = value;
    } else if (isAmong(syntax.refusedFlags)) {
      throw new UsageError(
        text`This sandbox does not support --${name}, so the command did not run. Use only these options:\n\n${own(syntax.help)}`,
      );
    } else {
      throw new UsageError(
        text`Unknown option: --${name}. ${howToPassAsValue(typed)}\n\n${own(syntax.help)}`,
      );
    }
  }
  return { flags, stockFlags };
}

export function checkArgumentCount({ args, flags }: CommandRequest, syntax: Syntax): void {
  const usage = syntax.help.split('\n')[0];
  const replaced = Object.keys(flags).filter((name) => syntax.flags[name].replacesArgument).length;
  const most = syntax.args.length - replaced;
  const least = (usage.match(/<[^>]+>/g) ?? []).length - replaced;
  const mistake = (problem: string): UsageError =>
    new UsageError(own(`error: ${problem}\nUsage: ${usage}`));
  if (args.length > most && !syntax.variadic) {
    throw mistake(
      `too many arguments: expected ${most}, received ${args.length}. Quote a value that has spaces.`,
    );
  }
  if (args.length < least) throw mistake(`missing <${syntax.args[args.length]}>.`);
}
