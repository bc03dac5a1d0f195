export type StockFlagValue = string | boolean | string[];

/**
 * Any but `text` gives the result alone, and the notes on stderr. `bare` is how stock prints some
 * verbs unasked. `raw` and `json` are for programs, and leave the page's data exactly as it is.
 * `file` is `raw` with errors on stderr too, so that stdout holds nothing but data.
 */
export type Format = 'text' | 'bare' | 'raw' | 'file' | 'json';

/** A command line that has been parsed and checked. The launcher sends it to the daemon as JSON. */
export interface CommandRequest {
  verb: string;
  args: string[];
  /** The flags that we add, checked against their declarations. */
  flags: Record<string, string | number | boolean | undefined>;
  /** Stock's flags, as stock would parse them. */
  stockFlags: Record<string, StockFlagValue>;
  /** The name of the browser. */
  session: string;
  /** The command line or the environment gave that name. */
  namesSession: boolean;
  format: Format;
  /** What the launcher did about the browser before it sent an `open` on. */
  browserWas?: 'started' | 'started after a loss' | 'restarted' | 'reused';
}

/** The flags as words that stock parses back to the same values. */
export function flagWords(flags: Record<string, StockFlagValue>): string[] {
  return Object.entries(flags).flatMap(([name, value]) => {
    if (typeof value === 'boolean') return value ? `--${name}` : `--no-${name}`;
    return [value].flat().map((each) => `--${name}=${each}`);
  });
}
