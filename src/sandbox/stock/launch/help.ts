import type { StockCommand, StockHelp } from '../../command/catalog';
import { readJson } from '../../system/files';
import { coreFile, HELP_FILE } from './cli-files';

interface HelpEntry {
  help: string;
  args?: string[];
  flags?: Record<string, string>;
  raw?: boolean;
  variadicArg?: boolean;
}

interface HelpFile {
  global: string;
  booleanOptions?: string[];
  /** Old versions give only each command's text. */
  commands: Record<string, string | HelpEntry>;
}

function commandOf(entry: string | HelpEntry): StockCommand {
  const described: HelpEntry = typeof entry === 'string' ? { help: entry } : entry;
  const { help, args = [], flags = {}, raw = false, variadicArg = false } = described;
  return { help, args, raw, variadic: variadicArg, flags: Object.keys(flags) };
}

export function readStockHelp(cliDir: string): StockHelp {
  const file = readJson<HelpFile>(coreFile(cliDir, HELP_FILE)) ?? { global: '', commands: {} };
  const entries = Object.entries(file.commands);
  return {
    overview: file.global,
    switches: file.booleanOptions ?? [],
    commands: new Map(entries.map(([name, entry]) => [name, commandOf(entry)])),
    listsFlags: entries.some(([, entry]) => typeof entry === 'object'),
  };
}
