/** Cuts the start off a text, so that its first difference from `other` shows within `maxChars`. */
export function fromFirstDifference(text: string, other: string, maxChars: number): string {
  let same = 0;
  while (same < other.length && other[same] === text[same]) same += 1;
  const earliest = Math.max(text.lastIndexOf('\n', same - 1) + 1, same - Math.floor(maxChars / 4));
  if (earliest <= 0) return text;
  const rest = text.slice(earliest);
  const [cutWord] = /^(\w{1,20} |[\udc00-\udfff])?/.exec(rest) as RegExpExecArray;
  const isWholeWord = text[earliest - 1] === '\n' || earliest + cutWord.length > same;
  return `…${isWholeWord ? rest : rest.slice(cutWord.length)}`;
}
