import { diffLines, diffSnapshots, removalLine } from './diff';
import { compact, controlLine, fit, outline } from './lines';
import { isInteractive, isWrapper, labelOf, type Node } from './tree';

/** The most that an action's result says about the page. */
const MAX_CHARS = 2_000;
/** A page that does not fit gets less, since the agent will have to search it anyway. */
const OVERVIEW_CHARS = 1_200;
const MAX_REMOVALS = 4;
const MAX_ROWS = 12;

const LANDMARKS = new Set(['heading', 'alert', 'status', 'dialog', 'alertdialog']);
const HOW_TO_SEE_MORE = `Find more with: query 'name~="text"', snapshot --interactive-only, or snapshot --within=<ref>.`;

const size = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length + 1, 0);

function isInDialog(node: Node | undefined): boolean {
  return (
    node !== undefined &&
    (/^(alert|alertdialog|dialog|status)$/.test(node.role) || isInDialog(node.parent))
  );
}

function isInNavigation(node: Node | undefined): boolean {
  return (
    node !== undefined &&
    (/^(banner|navigation|contentinfo|complementary)$/.test(node.role) ||
      isInNavigation(node.parent))
  );
}

/** Lower comes first when not everything fits. */
function rank(node: Node, seenOfRole: number): number {
  const isContent = !isInteractive(node) && !LANDMARKS.has(node.role);
  const hasWords =
    node.role === 'row'
      ? seenOfRole < MAX_ROWS
      : /[\p{L}\p{N}]/u.test(node.value) && !node.role.startsWith('/');
  if (isContent) return !hasWords ? Infinity : isInDialog(node) ? 0 : 3;
  if (isInDialog(node)) return 0;
  // The hundredth button of a table says less than the first search box.
  return seenOfRole >= 12 ? 4 : isInNavigation(node) ? 2 : 1;
}

/** The most telling of `nodes` that fit, in document order. */
function highlights(nodes: Node[], maxChars: number, mark: (node: Node) => string): string[] {
  const counts = new Map<string, number>();
  const ranked = nodes.flatMap((node) => {
    counts.set(node.role, (counts.get(node.role) ?? 0) + 1);
    const repeatsParent =
      !isInteractive(node) &&
      node.parent &&
      (node.parent.role === 'row' || isInteractive(node.parent) || LANDMARKS.has(node.parent.role));
    const value = repeatsParent ? Infinity : rank(node, (counts.get(node.role) as number) - 1);
    return value < Infinity ? [{ node, value }] : [];
  });
  const best = ranked
    .sort((a, b) => a.value - b.value)
    .slice(0, 100)
    .map(({ node }) => node);
  const lines = new Map(best.map((node) => [node, `${mark(node)} ${controlLine(node, 140)}`]));
  const chosen = new Set(best.slice(0, fit([...lines.values()], maxChars).length));
  return nodes.filter((node) => chosen.has(node)).map((node) => lines.get(node) as string);
}

function whole(nodes: Node[]): string[] | undefined {
  const lines =
    nodes.length < MAX_CHARS / 8
      ? outline(
          nodes.filter((node) => !isWrapper(node)),
          (node) => `- ${compact(node)}`,
        )
      : undefined;
  return lines && size(lines) <= MAX_CHARS ? lines : undefined;
}

/** A small page whole, and the highlights of a large one. */
export function pageDigest(nodes: Node[]): string {
  const lines = whole(nodes);
  if (lines) return lines.join('\n') || '(empty)';
  const shown = highlights(nodes, OVERVIEW_CHARS, () => '-');
  return [...shown, `(${shown.length} of ${nodes.length} lines. ${HOW_TO_SEE_MORE})`].join('\n');
}

/** What changed between two snapshots of one document; undefined when nothing did. */
export function changeDigest(before: Node[], after: Node[]): string | undefined {
  const diff = diffSnapshots(before, after);
  const marks = new Map([...diff.marks].filter(([node]) => !isWrapper(node)));
  // What was drawn again has not gone; its new ref is the news.
  const identity = (node: Node): string => `${node.role} ${labelOf(node)}`;
  const redrawn = new Set(diff.removed.length ? [...diff.marks.keys()].map(identity) : []);
  const removed = diff.removed.filter((node) => !redrawn.has(identity(node)));
  if (!marks.size && !removed.length) return undefined;
  const removals = [
    ...removed.slice(0, MAX_REMOVALS).map(removalLine),
    ...(removed.length > MAX_REMOVALS ? [`- removed ${removed.length - MAX_REMOVALS} more`] : []),
  ];
  const lines =
    marks.size < MAX_CHARS / 8 ? [...diffLines({ marks, removed: [] }), ...removals] : undefined;
  if (lines && size(lines) <= MAX_CHARS) return lines.join('\n');
  const shown = highlights(
    [...marks.keys()],
    MAX_CHARS - size(removals) - 150,
    (node) => marks.get(node) as string,
  );
  return [
    ...shown,
    ...removals,
    `(${shown.length} of ${marks.size} changed lines. ${HOW_TO_SEE_MORE})`,
  ].join('\n');
}
