/**
 * What we print is made of our own words and of outside text: whatever came from a page, a person
 * or Playwright. The two stay apart until print.ts masks, quotes and shortens the outside text.
 */

export interface OutsideText {
  value: string;
  /**
   * - `inline`: part of one of our lines, so its line breaks are escaped
   * - `quoted`: the same, in double quotes
   * - `word`: one word of a suggested shell command
   * - `indented`: a message of several lines, of which all but the first are indented
   * - `block`: data, whose lines stay as they are unless one looks like ours
   */
  form: 'inline' | 'quoted' | 'word' | 'indented' | 'block';
  maxChars?: number;
  /** The parts that are no secret whatever they spell, such as a role or a label. */
  exempt?: RegExp;
  /** Playwright may have cut it in the middle of a secret. */
  mayBeCut?: boolean;
}

export class Wording {
  /** A string among the parts is our own. */
  constructor(readonly parts: (string | OutsideText)[]) {}
}

type Options = Omit<OutsideText, 'value' | 'form'>;

/** Our own words, or text that has been printed once already. It is never masked. */
export function own(words: string): Wording {
  return new Wording([words]);
}

export function inline(value: string, options?: Options): Wording {
  return new Wording([{ value, form: 'inline', ...options }]);
}

export function quoted(value: string, options?: Options): Wording {
  return new Wording([{ value, form: 'quoted', ...options }]);
}

export function word(value: string): Wording {
  return new Wording([{ value, form: 'word' }]);
}

export function indented(value: string, options?: Options): Wording {
  return new Wording([{ value, form: 'indented', ...options }]);
}

export function block(value: string, options?: Options): Wording {
  return new Wording([{ value, form: 'block', ...options }]);
}

/** A template whose literal parts and numbers are ours. A string in it is outside text. */
export function text(
  literals: TemplateStringsArray,
  ...values: (Wording | string | number)[]
): Wording {
  const parts: Wording['parts'] = [literals[0]];
  for (const [index, value] of values.entries()) {
    if (typeof value === 'number') parts.push(String(value));
    else if (typeof value === 'string') parts.push({ value, form: 'inline' });
    else value.parts.forEach((part) => parts.push(part));
    parts.push(literals[index + 1]);
  }
  return new Wording(parts);
}

export function joined(texts: Wording[], separator: string): Wording {
  return new Wording(texts.flatMap(({ parts }, index) => (index ? [separator, ...parts] : parts)));
}

export function lines(texts: Wording[]): Wording {
  return joined(texts, '\n');
}

/** Indents our own later lines, so that the whole stays one item of a list. */
export function nested({ parts }: Wording): Wording {
  return new Wording(
    parts.map((part) => (typeof part === 'string' ? part.replaceAll('\n', '\n  ') : part)),
  );
}
