/** Formats the lines of an approval card, which the host renders as plain text. */

/**
 * Removes line breaks and format characters, so that outside text cannot start a line of the card
 * or reverse its direction.
 */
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

/** An indented note below an item. Items always have a bullet, so they cannot imitate one. */
export function remark(words: string): string {
  return `    ${oneLine(words)}`;
}

export function section(label: string, lines: string[]): string[] {
  return lines.length ? [`${label}:`, ...lines] : [];
}

export function list(label: string, items: string[] = []): string[] {
  return section(label, items.map(item));
}
