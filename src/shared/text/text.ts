/**
 * Our output mixes our own words with outside text: anything from a page, a person or Playwright.
 * The two are kept apart until print.ts masks, shortens and quotes the outside text.
 */

export interface OutsideText {
  value: string;
  /**
   * - `inline`: part of one of our lines, so its line breaks are escaped
   * - `quoted`: the same, in double quotes
   * - `word`: one word of a suggested shell command
   * - `indented`: a multi-line message, indented from its second line on
   * - `block`: data, unchanged except that lines which imitate ours are indented
   */
  form: 'inline' | 'quoted' | 'word' | 'indented' | 'block';
  maxChars?: number;
  /** Matches the parts that are never masked, such as a role or a label. */
  exempt?: RegExp;
  /** Playwright may have truncated the value in the middle of a secret. */
  mayBeCut?: boolean;
}

export class Wording {
  /** Plain strings in `parts` are our own words. */
  constructor(readonly parts: (string | OutsideText)[]) {}
}

type Options = Omit<OutsideText, 'value' | 'form'>;

/** Marks our own words, or text that has already been through `print`. Never masked. */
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

/** Template tag. The literal parts and numbers are our own words; strings are outside text. */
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

/** Indents after each of our own line breaks, so that the text stays one list item. */
export function nested({ parts }: Wording): Wording {
  return new Wording(
    parts.map((part) => (typeof part === 'string' ? part.replaceAll('\n', '\n  ') : part)),
  );
}
