import { INTERACTIVE, isInteractive, labelOf, type Node } from './tree';

/** The line, without what its role already says. */
export function compact({ line, role }: Node): string {
  return INTERACTIVE.has(role) ? line.replace(' [cursor=pointer]', '') : line;
}

/** The row or item that a node is in, which is all that tells some controls apart. */
export function contextOf(node: Node): string {
  let around = node.parent;
  while (around && !/^(row|listitem|article|dialog|group|columnheader)$/.test(around.role))
    around = around.parent;
  const label = around && labelOf(around);
  return around && label ? ` (in ${around.role} ${JSON.stringify(clip(label, 50))})` : '';
}

/** A summary that places a control which has no name. */
export function controlLine(node: Node, length: number): string {
  return (
    summary(node, length) +
    (isInteractive(node) && !node.name && !node.children.length ? contextOf(node) : '')
  );
}

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** One line that stands for a node and its content. */
export function summary(node: Node, length = 160): string {
  if (!node.children.length) return clip(compact(node), length + 60);
  const chosen =
    node.role === 'combobox'
      ? node.children
          .filter(({ line }) => line.includes('[selected]'))
          .map(labelOf)
          .join(', ')
      : '';
  const parts =
    node.role === 'row' ? node.children.map(labelOf).join(' | ') : node.name ? '' : labelOf(node);
  const content = chosen || parts;
  return compact(node).replace(/:$/, '') + (content ? `: ${clip(content, length)}` : '');
}

/** Indents each node below the nearest of its ancestors that is shown too. */
export function outline(nodes: Node[], lineOf: (node: Node) => string): string[] {
  const depths = new Map<Node, number>();
  return nodes.map((node) => {
    let ancestor = node.parent;
    while (ancestor && !depths.has(ancestor)) ancestor = ancestor.parent;
    const depth = ancestor ? (depths.get(ancestor) as number) + 1 : 0;
    depths.set(node, depth);
    return '  '.repeat(depth) + lineOf(node);
  });
}

/** As many whole lines as fit. */
export function fit(lines: string[], maxChars: number): string[] {
  let used = 0;
  const count = lines.findIndex((line) => (used += line.length + 1) > maxChars + 1);
  return count < 0 ? lines : lines.slice(0, count);
}
