import { opensBrowser } from '../../shared/protocol/refusals';
import { type Declaration, type Flags, QUIET_FLAG, TAB_FLAG } from './declaration';
import { testedFlagsOf } from './tested-flags';

/** What the installed CLI says about one of its commands. */
export interface StockCommand {
  help: string;
  args: string[];
  variadic: boolean;
  flags: string[];
  /** Stock prints its result without headings. */
  raw: boolean;
}

export interface StockHelp {
  overview: string;
  switches: string[];
  commands: Map<string, StockCommand>;
  /** False for old CLI versions whose help lists no flags. Only stock can then validate them. */
  listsFlags: boolean;
}

/** A verb's arguments, flags and help: stock's merged with ours. */
export interface Syntax {
  help: string;
  args: string[];
  variadic: boolean;
  raw: boolean;
  flags: Flags;
  stockFlags: string[];
  /** Flags of the installed CLI that this plugin cannot honour. The help leaves them out. */
  refusedFlags: string[];
}

const GLOBAL_SWITCHES = ['all', 'help', 'json', 'raw', 'version', 'headed', 'persistent', 'quiet'];

function helpRow(left: string, right: string): string {
  return `  ${left.padEnd(27)} ${right}`;
}

function helpWithout(flags: string[], help: string): string {
  const isKept = (line: string): boolean => !flags.some((flag) => line.startsWith(`  --${flag} `));
  const kept = help.split('\n').filter(isKept);
  if (kept.at(-1) === 'Options:') kept.pop();
  return kept.join('\n');
}

function commandFromOurHelp({ name, help }: Declaration): StockCommand | undefined {
  if (!help) return undefined;
  const paragraphs = [`playwright-cli ${name} ${help.args}`.trim(), help.summary, help.details];
  return {
    help: paragraphs.filter(Boolean).join('\n\n'),
    args: help.args.match(/[a-z]+/g) ?? [],
    variadic: help.args.includes('...'),
    flags: [],
    raw: false,
  };
}

/** The installed CLI's verbs merged with ours. Ours take precedence. */
export class Catalog<Verb extends Declaration> {
  private readonly declared: Map<string, Verb>;
  private readonly switches: Set<string>;

  /**
   * `undeclared` creates a verb for a command that a newer CLI has added.
   * `goesToStock` tells whether all of a verb's flags are passed to stock unchanged.
   */
  constructor(
    private readonly stock: StockHelp,
    private readonly verbs: Verb[],
    private readonly undeclared: (name: string) => Verb,
    private readonly goesToStock: (name: string) => boolean,
  ) {
    this.declared = new Map(verbs.map((verb) => [verb.name, verb]));
    const ourSwitches = verbs
      .flatMap(({ flags = {} }) => Object.entries(flags))
      .filter(([, { type }]) => type === 'boolean')
      .map(([name]) => name);
    this.switches = new Set([...GLOBAL_SWITCHES, ...stock.switches, ...ourSwitches]);
  }

  get listsFlags(): boolean {
    return this.stock.listsFlags;
  }

  get names(): string[] {
    const added = this.verbs.filter(({ help }) => help).map(({ name }) => name);
    return [...new Set([...this.stock.commands.keys(), ...added])];
  }

  get help(): string {
    const rows = this.verbs.flatMap(({ name, help }) =>
      help ? [helpRow(`${name} ${help.args}`, help.summary)] : [],
    );
    return [
      'playwright-cli - run playwright mcp commands from terminal',
      this.stock.overview,
      ['Added in this sandbox:', ...rows, helpRow('--quiet', QUIET_FLAG.help)].join('\n'),
    ].join('\n\n');
  }

  takesValue(flag: string): boolean {
    return !this.switches.has(flag);
  }

  verb(name: string): Verb {
    return this.declared.get(name) ?? this.undeclared(name);
  }

  /** Undefined when neither the installed CLI nor this plugin has such a command. */
  syntax(name: string): Syntax | undefined {
    const verb = this.verb(name);
    const command = commandFromOurHelp(verb) ?? this.stock.commands.get(name);
    if (!command) return undefined;

    const takesTab = verb.needsTab && verb.opensTab !== 'always' && !opensBrowser(verb.name);
    const flags: Flags = takesTab ? { ...verb.flags, tab: TAB_FLAG } : { ...verb.flags };

    const honoured = verb.isUnknown || this.goesToStock(name) ? command.flags : testedFlagsOf(name);
    const stockFlags = command.flags.filter((flag) => honoured.includes(flag));
    const refusedFlags = command.flags.filter((flag) => !honoured.includes(flag));

    const rows = Object.entries(flags).map(([flag, { help }]) => helpRow(`--${flag}`, help));
    const stockHelp = helpWithout(refusedFlags, command.help);
    if (rows.length && !stockHelp.includes('\nOptions:')) rows.unshift('Options:');
    const help = [stockHelp, ...rows].join('\n');
    return { ...command, help, flags: { ...flags, quiet: QUIET_FLAG }, stockFlags, refusedFlags };
  }
}
