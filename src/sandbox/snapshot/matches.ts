/** How matches, and near misses, are listed. */
import { clip } from '../../shared/text/print';
import { mostSimilar } from '../command/similarity';
import { contextOf, isSentence, summaryOf } from './items';
import { CELL_ROLES } from '../in-page/protocol/roles';
import { mainControlsOf } from './rows';
import { inQuotes } from './syntax';
import { contentOf, descendantsOf, isText, isUsable, labelOf, type PageNode } from './tree';
import { fold } from '../in-page/protocol/words';

const MAX_LINE_CHARS = 160;

/** An excerpt around the match, if truncating the text would hide it. */
function excerptOf(node: PageNode, words: string | undefined): string {
  const content = fold(contentOf(node));
  const index = words ? content.toLowerCase().indexOf(words.toLowerCase()) : -1;
  if (!words || index + words.length <= MAX_LINE_CHARS || node.role === 'row') return '';
  return ` (has ${inQuotes(`…${clip(content.slice(index - Math.min(index, 60)), MAX_LINE_CHARS + words.length)}`)})`;
}

/**
 * A line for each match. Identical matches also name their row or item, and a row lists its
 * controls.
 */
export function describeMatches(matches: PageNode[], words?: string): string[] {
  const identityOf = (node: PageNode): string => `${node.role} ${labelOf(node)}`;
  const counts = new Map<string, number>();
  for (const node of matches) counts.set(identityOf(node), (counts.get(identityOf(node)) ?? 0) + 1);
  return matches.flatMap((node) => {
    const isCell = CELL_ROLES.has(node.role) && matches.length <= 5;
    const needsContext = counts.get(identityOf(node)) !== 1 || !labelOf(node);
    const container = isCell ? node.parent : node;
    const isListed =
      container?.role === 'row' || (container?.role === 'listitem' && !isUsable(container));
    const controls = isListed
      ? mainControlsOf(descendantsOf(container).filter(isUsable)).filter(
          (control) => control !== node,
        )
      : [];
    return [
      `- ${summaryOf(node, MAX_LINE_CHARS)}${excerptOf(node, words)}${needsContext ? contextOf(node) : ''}`,
      ...controls.map((control) => `  - ${summaryOf(control, 60)}`),
    ];
  });
}

/** What the agent may have meant, as lines to put under an error. */
export function suggestions(
  nodes: PageNode[],
  role: string | undefined,
  name: string | undefined,
): string {
  const candidates = nodes.filter(
    (node) =>
      node.ref && (node.name || isUsable(node) || (node.children.some(isText) && isSentence(node))),
  );
  const sameRole = candidates.filter((node) => node.role === role);
  const wordsOf = (node: PageNode): string => labelOf(node) || (node.hint ?? '');
  const alike = name
    ? [...mostSimilar(name, sameRole, wordsOf, 3), ...mostSimilar(name, candidates, wordsOf, 4)]
    : [];
  const [best = []] = [alike, sameRole, candidates.filter(isUsable)].filter((list) => list.length);
  const shown = [...new Set(best)].slice(0, 5);
  return shown.length
    ? ['Nearest:', ...describeMatches(shown)].join('\n')
    : 'Run `playwright-cli snapshot` to see the page.';
}
