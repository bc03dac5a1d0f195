/** A plain snapshot: every node, in stock's YAML or JSON. */
import { asKey, extrasOf, headOf, inQuotes, scalar, wordsOf } from './syntax';
import { isText, type PageNode } from './tree';
import { fold } from '../in-page/protocol/words';

const STOCK_JSON_FIELDS = (
  'role name checked disabled expanded active invalid level pressed selected ' +
  'ref cursor box url placeholder ariaHidden'
).split(' ') as (keyof PageNode)[];

interface Body {
  /** The text after the colon. */
  text?: string;
  /** The value of a field that has children to list as well. */
  value?: string;
  children: PageNode[];
}

export interface SnapshotOptions {
  depth?: number;
  /** A text for the node's own line, in place of its children. */
  oneLine?: (node: PageNode) => string | undefined;
}

/** Text inside an `[unseen]` node needs no mark of its own. */
function isBareText(node: PageNode): boolean {
  return isText(node) && (!node.unseen || node.parent?.unseen === true);
}

function bodyOf(node: PageNode): Body {
  const { children, value, role } = node;
  const hasElements = children.some((child) => !isText(child));
  if (value !== undefined && !hasElements) return { text: value || undefined, children: [] };
  // The children of a select or an editor show its value already.
  if (value !== undefined)
    return {
      value: /slider|spinbutton|progressbar|meter/.test(role) ? value : undefined,
      children,
    };
  if (children.length !== 1 || !isBareText(children[0])) return { children };
  const words = wordsOf(children[0]);
  return { text: fold(words) === node.name ? undefined : words, children: [] };
}

export function propertyLines({ url, placeholder }: PageNode): string[] {
  const properties = Object.entries({ url, placeholder }).filter(
    ([, value]) => value !== undefined,
  );
  return properties.map(([name, value]) => `- /${name}: ${scalar(value as string)}`);
}

export function snapshotYaml(
  nodes: PageNode[],
  { depth = Infinity, oneLine }: SnapshotOptions = {},
): string {
  const lines: string[] = [];
  const write = (node: PageNode, level: number): void => {
    const indent = '  '.repeat(level);
    if (isText(node))
      return void lines.push(
        `${indent}- ${isBareText(node) ? 'text' : headOf(node)}: ${scalar(wordsOf(node))}`,
      );
    const replacement = oneLine?.(node);
    const { text, value, children } =
      replacement === undefined ? bodyOf(node) : ({ text: replacement, children: [] } as Body);
    const key = `${indent}- ${asKey(headOf(node) + (value ? ` [value=${inQuotes(value)}]` : ''))}`;
    const properties = propertyLines(node);
    const listed = level < depth ? children : [];
    if (!properties.length && !listed.length && !node.omitted)
      return void lines.push(text === undefined ? key : `${key}: ${scalar(text)}`);
    lines.push(`${key}:`, ...properties.map((line) => `${indent}  ${line}`));
    if (text !== undefined) lines.push(`${indent}  - text: ${scalar(text)}`);
    for (const child of listed) write(child, level + 1);
    if (node.omitted)
      lines.push(
        `${indent}  # ${node.omitted} more here were not read. \`snapshot\` has them all.`,
      );
  };
  for (const node of nodes) if (!node.parent) write(node, 0);
  return lines.join('\n');
}

export function snapshotJson(
  nodes: PageNode[],
  { depth = Infinity }: SnapshotOptions = {},
): unknown[] {
  const convert = (node: PageNode, level: number): unknown => {
    if (isText(node) && !isBareText(node))
      return { role: 'generic', unseen: true, text: wordsOf(node) };
    if (isText(node)) return level ? wordsOf(node) : { role: 'text', text: wordsOf(node) };
    const { text, value, children } = bodyOf(node);
    const listed = level < depth ? children.map((child) => convert(child, level + 1)) : [];
    const fields = {
      ...Object.fromEntries(STOCK_JSON_FIELDS.map((name) => [name, node[name]])),
      ...Object.fromEntries(extrasOf(node).filter(([, extra]) => extra)),
      value,
      text,
      children: listed.length ? listed : undefined,
    };
    return Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== undefined));
  };
  return nodes.filter((node) => !node.parent).map((node) => convert(node, 0));
}
