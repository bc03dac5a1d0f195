import type { Page } from 'playwright-core';
import { print } from '../../../shared/text/print';
import { own, type Wording, text } from '../../../shared/text/text';
import type { Stock } from '../../stock/runtime/boot';
import { type StockCommandLine, StockTools } from '../../stock/runtime/tools';
import { logFault } from '../../system/faults';

/** Stock commands with a lasting effect, keyed by what they set, to be replayed after a restore. */
export type SavedSettings = [key: string, command: StockCommandLine][];

export function withSetting(
  settings: SavedSettings,
  key: string,
  command: StockCommandLine,
): SavedSettings {
  const { verb, args, stockFlags } = command;
  return [...settings.filter(([other]) => other !== key), [key, { verb, args, stockFlags }]];
}

/**
 * Runs a stock command that no agent asked for. Resolves to its result, or to undefined if it
 * fails.
 */
export async function runUnasked(
  stock: Stock,
  command: StockCommandLine,
  page?: Page,
): Promise<string | undefined> {
  const { signal } = new AbortController();
  const tools = new StockTools(stock, { page, cwd: process.cwd(), format: 'raw', signal });
  try {
    const { sections, error } = await tools.run(command);
    if (error) throw error;
    const result = sections.find(({ key }) => key === 'result');
    return result ? print(result.body) : '';
  } catch (error) {
    logFault(`running ${command.verb} unasked`, error);
    return undefined;
  }
}

/** Runs the saved commands again. Resolves to a note for each one that failed. */
export async function replay(
  stock: Stock,
  settings: SavedSettings,
  page?: Page,
): Promise<Wording[]> {
  const losses: Wording[] = [];
  for (const [, command] of settings) {
    if ((await runUnasked(stock, command, page)) === undefined)
      losses.push(text`An earlier \`${own(command.verb)}\` no longer holds. Give it again.`);
  }
  return losses;
}
