import type { Page } from 'playwright-core';
import { print } from '../../contract/print';
import type { Stock } from '../stock/boot';
import { StockTools, type StockCommandLine } from '../stock/tools';

/** Stock's commands whose effect lasts, by what each one sets, so that they can be run again. */
export type SavedSettings = [key: string, command: StockCommandLine][];

export function withSetting(
  settings: SavedSettings,
  key: string,
  command: StockCommandLine,
): SavedSettings {
  const { verb, args, stockFlags } = command;
  return [...settings.filter(([other]) => other !== key), [key, { verb, args, stockFlags }]];
}

/** Runs one of stock's commands for no agent. Resolves to its result, which is empty if it fails. */
export async function runUnasked(
  stock: Stock,
  command: StockCommandLine,
  page?: Page,
): Promise<string> {
  const { signal } = new AbortController();
  const tools = new StockTools(stock, { page, cwd: process.cwd(), format: 'raw', signal });
  try {
    const result = (await tools.run(command)).sections.find(({ key }) => key === 'result');
    return result ? print(result.body) : '';
  } catch (error) {
    console.error(error);
    return '';
  }
}

export async function replay(stock: Stock, settings: SavedSettings, page?: Page): Promise<void> {
  for (const [, command] of settings) await runUnasked(stock, command, page);
}
