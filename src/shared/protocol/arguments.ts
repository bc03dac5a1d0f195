/** Splits a `playwright-cli` command line into words and flags, for both host and sandbox. */

export interface GivenFlag {
  /** Undefined for a word such as `-hello`, which looks like a flag but is not a known one. */
  name: string | undefined;
  value: string | boolean;
  /** The word as it was typed. */
  typed: string;
}

export interface Arguments {
  /** The verb, then its arguments. */
  words: string[];
  flags: GivenFlag[];
}

const SHORT_FLAGS = new Map([
  ['-s', 'session'],
  ['-g', 'global'],
  ['-h', 'help'],
  ['-v', 'version'],
]);

function isFlag(word: string): boolean {
  return /^(--.|-[A-Za-z])/.test(word);
}

function asSwitch(value: string | undefined): boolean | undefined {
  return value === 'true' || value === 'false' ? value === 'true' : undefined;
}

/** `takesValue` tells whether a flag takes a value, which may then be the next word. */
export function splitArguments(argv: string[], takesValue: (name: string) => boolean): Arguments {
  const words: string[] = [];
  const flags: GivenFlag[] = [];
  for (let index = 0; index < argv.length; index += 1) {
    const typed = argv[index];
    if (typed === '--') return { words: words.concat(argv.slice(index + 1)), flags };
    if (!isFlag(typed)) {
      words.push(typed);
      continue;
    }

    const [, spelling, attached] = /^([^=]*)(?:=(.*))?$/s.exec(typed) as (string | undefined)[];
    const name = typed.startsWith('--') ? spelling?.slice(2) : SHORT_FLAGS.get(spelling ?? '');
    const next: string | undefined = argv[index + 1];
    // In `fill e3 -v`, `-v` is meant as the text to type, not as `--version`.
    const isMisplaced = (typed === '-h' || typed === '-v') && words.length > 1;
    if (!name || isMisplaced) {
      flags.push({ name: undefined, value: true, typed });
    } else if (/^no-./.test(name)) {
      flags.push({ name: name.slice('no-'.length), value: false, typed });
    } else if (attached !== undefined) {
      const value = takesValue(name) ? attached : (asSwitch(attached) ?? attached);
      flags.push({ name, value, typed });
    } else {
      const isValue = next !== undefined && next !== '--' && !isFlag(next);
      const value = takesValue(name) ? (isValue ? next : undefined) : asSwitch(next);
      if (value !== undefined) index += 1;
      flags.push({ name, value: value ?? true, typed });
    }
  }
  return { words, flags };
}

export function isSwitchedOn({ flags }: Arguments, name: string): boolean {
  return flags.findLast((flag) => flag.name === name)?.value === true;
}
