function valueOfDigit(digit: string): number {
  let distance = 0;
  const code = digit.codePointAt(0) as number;
  // Every script's digits lie in a row, from its zero on.
  while (/\p{Nd}/u.test(String.fromCodePoint(code - distance - 1))) distance += 1;
  return distance % 10;
}

/** With ASCII digits and signs in place of full-width ones and those of other scripts. */
export function plainDigits(words: string): string {
  return words
    .normalize('NFKC')
    .replace(/[^\P{Nd}\d]/gu, (digit) => String(valueOfDigit(digit)))
    .replaceAll('٫', '.')
    .replaceAll('٬', ',');
}
