import type { Command } from './command-line';

/** What an `open` says when its time is up before the page has loaded. */
export const STILL_LOADING =
  'The page is still loading; the browser is open. Run `playwright-cli snapshot` in a moment.';

/** A result that is one sentence of ours, in the format that the command asked for. */
export function notice({ json }: Command, text: string): string {
  return json ? JSON.stringify({ result: text }) : text;
}
