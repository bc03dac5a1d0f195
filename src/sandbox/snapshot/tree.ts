/** One line of Playwright's YAML snapshot. */
export interface Node {
  /** Without its indentation and dash. */
  line: string;
  role: string;
  name: string;
  ref?: string;
  /** The text or the field value after the colon. */
  value: string;
  parent?: Node;
  children: Node[];
}

const INTERACTIVE = new Set(
  'button link textbox searchbox checkbox radio combobox listbox option slider spinbutton switch tab menuitem menuitemcheckbox menuitemradio treeitem'.split(
    ' ',
  ),
);

function unquote(text: string): string {
  if (!text.startsWith('"')) return text;
  try {
    return JSON.parse(text.replace(/\\x([\da-f]{2})/g, '\\u00$1')) as string;
  } catch {
    return text.slice(1, -1);
  }
}

/** Splits at the colon that ends the key, which YAML puts in single quotes when it holds special characters. */
export function splitLine(line: string): { key: string; value: string } {
  const quoted = /^'((?:[^']|'')*)'(?::(?: (.*))?)?$/s.exec(line);
  const [, key, value = ''] = quoted ?? /^(.*?)(?::(?: (.*))?)?$/s.exec(line) ?? [];
  return { key: quoted ? key.replaceAll("''", "'") : key, value };
}

/** The nodes in document order. */
export function parseSnapshot(snapshot: string): Node[] {
  const nodes: Node[] = [];
  const path: Node[] = [];
  for (const row of snapshot.split('\n')) {
    const indent = row.indexOf('- ');
    if (indent < 0) continue;
    const line = row.slice(indent + 2);
    const { key, value } = splitLine(line);
    const [, role, name = '', attributes] = /^(\S*)(?: ("(?:[^"\\]|\\.)*"|\/.*\/))?(.*)$/s.exec(key) as string[];
    path.length = Math.min(path.length, indent / 2);
    const node: Node = {
      line,
      role,
      name: unquote(name),
      ref: /\[ref=(\w+)\]/.exec(attributes)?.[1],
      value: unquote(value),
      parent: path.at(-1),
      children: [],
    };
    node.parent?.children.push(node);
    path.push(node);
    nodes.push(node);
  }
  return nodes;
}

/** A node and everything inside it, in document order. */
export function subtree(node: Node, into: Node[] = []): Node[] {
  into.push(node);
  for (const child of node.children) subtree(child, into);
  return into;
}

/** Playwright leaves out a name that only repeats the content, so the content stands in for it. */
export function labelOf(node: Node): string {
  if (node.name || node.role.startsWith('/')) return node.name;
  return [node.value, ...node.children.map(labelOf)].filter(Boolean).join(' ');
}

export function isInteractive({ role, ref, line }: Node): boolean {
  return ref !== undefined && (INTERACTIVE.has(role) || line.includes('[cursor=pointer]'));
}

/** The line, without what its role already says. */
export function compact({ line, role }: Node): string {
  return INTERACTIVE.has(role) ? line.replace(' [cursor=pointer]', '') : line;
}

/** A `div` that only holds other things, and costs a line to say so. */
export function isWrapper(node: Node): boolean {
  return node.role === 'generic' && !node.name && !node.value && !isInteractive(node);
}

/** The row or item that a node is in, which is all that tells some controls apart. */
export function contextOf(node: Node): string {
  let around = node.parent;
  while (around && !/^(row|listitem|article|dialog|group|columnheader)$/.test(around.role)) around = around.parent;
  const label = around && labelOf(around);
  return around && label ? ` (in ${around.role} ${JSON.stringify(clip(label, 50))})` : '';
}

/** A summary that places a control which has no name. */
export function controlLine(node: Node, length: number): string {
  return summary(node, length) + (isInteractive(node) && !node.name && !node.children.length ? contextOf(node) : '');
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
  const parts = node.role === 'row' ? node.children.map(labelOf).join(' | ') : node.name ? '' : labelOf(node);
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
