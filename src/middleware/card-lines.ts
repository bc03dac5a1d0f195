/** The lines that a card is made of. The host draws them as plain text. */

/** Outside text can then neither start a line of the card nor turn one round. */
export function oneLine(words: string): string {
  return words
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
    .trim();
}

export function entry(label: string, value: string | undefined): string[] {
  return value ? [`${label}: ${oneLine(value)}`] : [];
}

export function item(words: string): string {
  return `  • ${oneLine(words)}`;
}

/** A line of our own below an item. It has no bullet, so no item can pass for one. */
export function remark(words: string): string {
  return `    ${oneLine(words)}`;
}

export function section(label: string, lines: string[]): string[] {
  return lines.length ? [`${label}:`, ...lines] : [];
}

export function list(label: string, items: string[] = []): string[] {
  return section(label, items.map(item));
}
