/** How one node is written, in the syntax of stock's snapshots. */
import { CONTROL_ROLES } from '../in-page/protocol/roles';
import { withMark } from '../in-page/protocol/words';
import { isText, type PageNode } from './tree';

/** Stock leaves out a longer name. */
const MAX_NAME_CHARS = 900;
const NOT_PLAIN_YAML = [
  /^$|^\s|\s$/,
  /[^\P{Cc}\t]|[\u2028\u2029]/u,
  /^[-&*[\],?!>|@"'#%]/,
  /:(\s|$)|\s#|[{}`]/,
  /^(y|n|yes|no|true|false|on|off|null)$/i,
];
const UNESCAPED_BY_JSON = /[\u007f-\u009f\u2028\u2029]/g;

function isPlain(text: string): boolean {
  return Number.isNaN(Number(text)) && !NOT_PLAIN_YAML.some((pattern) => pattern.test(text));
}

export function inQuotes(text: string): string {
  return JSON.stringify(text).replace(
    UNESCAPED_BY_JSON,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A YAML scalar, quoted if its syntax or its white space needs that. */
export function scalar(text: string): string {
  return isPlain(text) && !/\s\s|\t/.test(text) ? text : inQuotes(text);
}

export function asKey(head: string): string {
  return isPlain(head) ? head : `'${head.replaceAll("'", "''")}'`;
}

/**
 * A text node's content. Preformatted text keeps its line breaks and its first line's indentation.
 */
export function wordsOf({ text = '', gap = '', keepsLayout, mark, parent }: PageNode): string {
  const isSaidByRole = /^(deletion|insertion|superscript)$/.test(parent?.role ?? '');
  if (!keepsLayout) return withMark(text.replace(/\s+/g, ' '), isSaidByRole ? undefined : mark);
  return gap.includes('\n') ? gap.slice(gap.lastIndexOf('\n') + 1) + text : text;
}

type Attribute = [name: string, value: string | number | boolean | undefined];

function written(attributes: Attribute[]): string {
  const present = attributes.filter(([, value]) => value);
  return present
    .map(([name, value]) => (value === true ? ` [${name}]` : ` [${name}=${value}]`))
    .join('');
}

/** The attributes that we add to stock's. `--json` uses the same names. */
export function extrasOf(node: PageNode): Attribute[] {
  return [
    [node.use ?? '', node.use && !node.isCanvas],
    ['type', node.type],
    ['error', node.error],
    ['hint', node.hint],
    ['column', node.column],
    ['label', node.label],
    ['class', node.classState],
    ['partial', node.partial],
    ['unseen', node.unseen],
    ['unreadable', node.unreadable],
  ];
}

export interface HeadOptions {
  /** Omit attributes that the role implies. */
  isBrief?: boolean;
  /** Omit focus and position, which do not count as changes. */
  isSteady?: boolean;
  hidesName?: boolean;
}

/** The role, the name and the attributes. */
export function headOf(node: PageNode, { isBrief, isSteady, hidesName }: HeadOptions = {}): string {
  if (isText(node))
    return (
      (node.unseen ? 'generic [unseen]' : 'text') +
      (node.label ? ` [label=${inQuotes(node.label)}]` : '')
    );
  const { name = '', box } = node;
  const showsName = name && !hidesName && name.length <= MAX_NAME_CHARS;
  const stocks = written([
    ['checked', node.checked],
    ['disabled', node.disabled],
    ['expanded', node.expanded],
    ['active', node.active && !isSteady],
    ['invalid', node.invalid],
    ['required', node.required],

    ['level', node.level],
    ['pressed', node.pressed],
    ['selected', node.selected],
    ['aria-hidden', node.ariaHidden],
    ['ref', node.ref],
    ['cursor', !(isBrief && CONTROL_ROLES.has(node.role)) && node.cursor],
    ['box', box && !isSteady && [box.x, box.y, box.width, box.height].join()],
  ]);
  const quoteOutside = ([key, value]: Attribute): Attribute => [
    key,
    value && /^(hint|column|label|error)$/.test(key) ? inQuotes(String(value)) : value,
  ];
  return (
    node.role +
    (showsName ? ` ${inQuotes(name)}` : '') +
    stocks +
    written(extrasOf(node).map(quoteOutside))
  );
}
