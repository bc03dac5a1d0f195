function valueOfDigit(digit: string): number {
  let distance = 0;
  const code = digit.codePointAt(0) as number;
  // Unicode keeps the digits of each script together, in order from zero.
  while (/\p{Nd}/u.test(String.fromCodePoint(code - distance - 1))) distance += 1;
  return distance % 10;
}

/** Converts full-width characters, and the digits and separators of other scripts, to ASCII. */
export function plainDigits(words: string): string {
  return words
    .normalize('NFKC')
    .replace(/[^\P{Nd}\d]/gu, (digit) => String(valueOfDigit(digit)))
    .replaceAll('٫', '.')
    .replaceAll('٬', ',');
}
