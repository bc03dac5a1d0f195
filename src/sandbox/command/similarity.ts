function pairsOf(text: string): Set<string> {
  const padded = ` ${text.toLowerCase().slice(0, 200)} `;
  return new Set(
    Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2)),
  );
}

/** The items most similar to `wanted`, best first, by the Dice coefficient of letter pairs. */
export function mostSimilar<T>(
  wanted: string,
  items: T[],
  textOf: (item: T) => string,
  count: number,
): T[] {
  const target = pairsOf(wanted);
  const scored = items.map((item) => {
    const pairs = pairsOf(textOf(item));
    return {
      item,
      score:
        (2 * [...pairs].filter((pair) => target.has(pair)).length) / (pairs.size + target.size),
    };
  });
  return scored
    .filter(({ score }) => score >= 0.35)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ item }) => item);
}
