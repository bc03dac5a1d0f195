/** Matches patterns in which `*` stands for any text. No backtracking, so no pattern is slow. */

/** `pieces` is the pattern split at each `*`. */
export function matchesPieces(pieces: string[], text: string): boolean {
  if (pieces.length === 1) return text === pieces[0];
  const first = pieces[0];
  const last = pieces[pieces.length - 1];
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const index = text.indexOf(piece, position);
    if (index < 0) return false;
    position = index + piece.length;
  }
  return text.slice(position).endsWith(last);
}

export function matchesWildcard(pattern: string, text: string): boolean {
  return matchesPieces(pattern.split('*'), text);
}
