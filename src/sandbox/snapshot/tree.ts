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

export const INTERACTIVE = new Set(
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
    const [, role, name = '', attributes] = /^(\S*)(?: ("(?:[^"\\]|\\.)*"|\/.*\/))?(.*)$/s.exec(
      key,
    ) as string[];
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

/** A `div` that only holds other things, and costs a line to say so. */
export function isWrapper(node: Node): boolean {
  return node.role === 'generic' && !node.name && !node.value && !isInteractive(node);
}
