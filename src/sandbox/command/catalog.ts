import { categoryOf, DECLARATIONS, TAB_FLAG, type Flag } from '../../contract/verbs';
import { coreFile, HELP_FILE } from '../session/cli-files';
import { readJson } from '../system/files';

interface StockHelp {
  global: string;
  booleanOptions?: string[];
  commands: Record<
    string,
    | string
    | {
        help: string;
        args?: string[];
        flags?: Record<string, string>;
        raw?: boolean;
        variadicArg?: boolean;
      }
  >;
}

export interface Verb {
  name: string;
  help: string;
  args: string[];
  variadic: boolean;
  /** Stock prints this verb's result without headings. */
  raw: boolean;
  stockFlags: string[];
  ownFlags: Record<string, Flag>;
  own: boolean;
}

const row = (left: string, right: string): string => `  ${left.padEnd(27)} ${right}`;

function ownFlagsOf(name: string): Record<string, Flag> {
  const kind = categoryOf(name)?.kind ?? 'read';
  const takesTab =
    name === 'tab-close' || (['read', 'act', 'navigate'].includes(kind) && name !== 'tab-new');
  return { ...DECLARATIONS[name]?.flags, ...(takesTab ? { tab: TAB_FLAG } : {}) };
}

/** The verbs of the installed CLI, with ours laid over them. */
export class Catalog {
  private readonly stock: StockHelp;
  readonly booleans: Set<string>;

  constructor(cliDir: string) {
    this.stock = readJson<StockHelp>(coreFile(cliDir, HELP_FILE)) ?? { global: '', commands: {} };
    const ours = Object.values(DECLARATIONS).flatMap(({ flags = {} }) =>
      Object.keys(flags).filter((name) => flags[name].type === 'boolean'),
    );
    this.booleans = new Set([
      ...(this.stock.booleanOptions ?? []),
      ...ours,
      'all',
      'help',
      'json',
      'raw',
      'version',
      'headed',
      'persistent',
    ]);
  }

  /** False when this version's help does not list flags, so that only the stock client can check a command. */
  get isComplete(): boolean {
    return typeof this.stock.commands.open === 'object';
  }

  get names(): string[] {
    return [
      ...new Set([
        ...Object.keys(this.stock.commands),
        ...Object.keys(DECLARATIONS).filter((name) => DECLARATIONS[name].own),
      ]),
    ];
  }

  get help(): string {
    const ours = Object.entries(DECLARATIONS).flatMap(([name, { own }]) =>
      own ? [row(`${name} ${own.usage}`, own.summary)] : [],
    );
    return [
      'playwright-cli - run playwright mcp commands from terminal',
      this.stock.global,
      ['Added in this sandbox:', ...ours].join('\n'),
    ].join('\n\n');
  }

  verb(name: string): Verb | undefined {
    if (!this.names.includes(name)) return undefined;
    const own = DECLARATIONS[name]?.own;
    const ownFlags = ownFlagsOf(name);
    const flagRows = Object.entries(ownFlags).map(([flag, { help }]) => row(`--${flag}`, help));
    const withFlags = (help: string): string =>
      [
        help,
        ...(flagRows.length && !help.includes('\nOptions:') ? ['Options:'] : []),
        ...flagRows,
      ].join('\n');
    if (own) {
      const help = withFlags(
        [
          `playwright-cli ${name} ${own.usage}`.trim(),
          own.summary,
          ...(own.details ? [own.details] : []),
        ].join('\n\n'),
      );
      return {
        name,
        help,
        args: own.usage.match(/[a-z]+/g) ?? [],
        variadic: own.usage.includes('...'),
        raw: false,
        stockFlags: [],
        ownFlags,
        own: true,
      };
    }
    const entry = this.stock.commands[name];
    const {
      help,
      args = [],
      flags = {},
      raw = false,
      variadicArg = false,
    } = typeof entry === 'string' ? { help: entry } : entry;
    return {
      name,
      help: withFlags(help),
      args,
      variadic: variadicArg,
      raw,
      stockFlags: Object.keys(flags),
      ownFlags,
      own: false,
    };
  }
}
