import { opensBrowser } from '../../shared/protocol/refusals';
import { type Declaration, type Flags, QUIET_FLAG, TAB_FLAG } from './declaration';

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
  /** False for an old version, whose help lists no flags, so that only stock can check a command. */
  listsFlags: boolean;
}

/** How a verb is written: stock's part and ours together. */
export interface Syntax {
  help: string;
  args: string[];
  variadic: boolean;
  raw: boolean;
  flags: Flags;
  stockFlags: string[];
}

const GLOBAL_SWITCHES = ['all', 'help', 'json', 'raw', 'version', 'headed', 'persistent', 'quiet'];

function helpRow(left: string, right: string): string {
  return `  ${left.padEnd(27)} ${right}`;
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

/** The verbs of the installed CLI, with ours laid over them. */
export class Catalog<Verb extends Declaration> {
  private readonly declared: Map<string, Verb>;
  private readonly switches: Set<string>;

  /** `undeclared` makes a verb for a command that a newer CLI has added. */
  constructor(
    private readonly stock: StockHelp,
    private readonly verbs: Verb[],
    private readonly undeclared: (name: string) => Verb,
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

    const rows = Object.entries(flags).map(([flag, { help }]) => helpRow(`--${flag}`, help));
    if (rows.length && !command.help.includes('\nOptions:')) rows.unshift('Options:');
    const help = [command.help, ...rows].join('\n');
    return { ...command, help, flags: { ...flags, quiet: QUIET_FLAG }, stockFlags: command.flags };
  }
}
