export type StockFlagValue = string | boolean | string[];

/**
 * All formats but `text` print only the result, with notes on stderr. `bare` is stock's default for
 * some verbs. `raw` and `json` are for programs, and leave page data unchanged. `file` is like
 * `raw` with errors on stderr too, so that stdout contains only data.
 */
export type Format = 'text' | 'bare' | 'raw' | 'file' | 'json';

/** A parsed and validated command line. The launcher sends it to the daemon as JSON. */
export interface CommandRequest {
  verb: string;
  args: string[];
  /** The flags that we add, checked against their declarations. */
  flags: Record<string, string | number | boolean | undefined>;
  /** Stock's flags, as stock would parse them. */
  stockFlags: Record<string, StockFlagValue>;
  /** The name of the browser. */
  session: string;
  /** `session` was given on the command line or in the environment. */
  namesSession: boolean;
  format: Format;
  /** What the launcher did with the browser before it forwarded an `open`. */
  browserWas?: 'started' | 'started after a loss' | 'restarted' | 'reused';
}

/** Serialises flags into arguments that stock parses back to the same values. */
export function flagWords(flags: Record<string, StockFlagValue>): string[] {
  return Object.entries(flags).flatMap(([name, value]) => {
    if (typeof value === 'boolean') return value ? `--${name}` : `--no-${name}`;
    return [value].flat().map((each) => `--${name}=${each}`);
  });
}
