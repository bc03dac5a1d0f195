/** The page's nodes as Markdown. */
import type { BlockContent, ListItem, PhrasingContent, Table, TableRow } from 'mdast';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { CHROME_ROLES, TABLE_ROLES } from '../in-page/protocol/roles';
import { fold, signsOf } from '../in-page/protocol/words';
import { gridOf } from './grid';
import { isSentence, keepsLayout } from './items';
import { wordsOf } from './syntax';
import {
  contentOf,
  descendantsOf,
  flatten,
  isText,
  isToggle,
  markedContentOf,
  type PageNode,
  toggleAmong,
} from './tree';

const MARKUP = { strong: 'strong', emphasis: 'emphasis' } as const;
/** Escapes that no reader of Markdown needs, and that would keep `grep` from finding the words. */
const NEEDLESS_ESCAPE =
  /(?<=[\p{L}\p{N}])\\(?=_[\p{L}\p{N}])|\\(?=<\/?secret>|\[\/?(unseen|unreadable)\]|\[[ x]\]( |&#x20;))|(?<=https?|www)\\(?=[:.])/gu;
const OPTIONS: Options = {
  bullet: '-',
  rule: '-',
  resourceLink: true,
  extensions: [gfmTableToMarkdown({ tablePipeAlign: false })],
  handlers: {
    text: (node, _, state, info) =>
      state
        .safe(node.value, info)
        .replace(NEEDLESS_ESCAPE, '')
        .replace(/&#x20;$/, ''),
    break: (_, __, state) =>
      state.stack.includes('tableCell') || state.stack.includes('headingAtx') ? ' ' : '\n',
  },
};

function firstTextIn(node: PageNode): PageNode | undefined {
  if (isText(node)) return node;
  for (const child of node.children) {
    const found = firstTextIn(child);
    if (found) return found;
  }
  return undefined;
}

function words(value: string): PhrasingContent {
  return { type: 'text', value };
}

/** Undefined for a rich text editor, whose child nodes are rendered instead. */
function valueOf({ value, isRichText, children }: PageNode): string | undefined {
  return isRichText && children.length && value ? undefined : value;
}

function isCodeBlock(node: PageNode): boolean {
  if (node.value !== undefined) return valueOf(node)?.includes('\n') ?? false;
  const startsLine = firstTextIn(node)?.gap?.includes('\n');
  const hasLayout = (): boolean =>
    node.role === 'code' ||
    /\n|\s\s/.test(contentOf(node)) ||
    descendantsOf(node).some(({ role }) => role === 'code');
  return (
    Boolean(startsLine) &&
    node.role !== 'heading' &&
    !isText(node) &&
    keepsLayout(node) &&
    isSentence(node) &&
    hasLayout()
  );
}

/** False for a layout table, which has headings or other tables in its cells. */
function isDataTable(node: PageNode): boolean {
  if (!TABLE_ROLES.has(node.role)) return false;
  const inside = descendantsOf(node);
  return (
    inside.some(({ role }) => role === 'row') &&
    !inside.some(({ role }) => role === 'heading' || TABLE_ROLES.has(role))
  );
}

function isPhrase(node: PageNode): boolean {
  const isLeaf = !node.children.length || valueOf(node) !== undefined || node.role === 'code';
  const isMarkup = node.address !== undefined || node.role in MARKUP;
  return isLeaf || (isMarkup && isSentence(node));
}

/**
 * Collects Markdown blocks. Text is added to the current paragraph until the page starts a new
 * line.
 */
class Writer {
  readonly blocks: BlockContent[] = [];
  private paragraph?: PhrasingContent[];
  /** The first text after a checkbox, which stays on the checkbox's line. */
  private staysOnLine?: PageNode;

  constructor(private readonly skipsChrome: boolean) {}

  write(node: PageNode): void {
    if (this.skipsChrome && CHROME_ROLES.has(node.role)) return;
    const blocks = this.blocksFor(node);
    if (blocks) {
      this.blocks.push(...blocks);
      this.paragraph = undefined;
    } else if (isPhrase(node)) {
      this.addPhrase(node);
    } else if (node.address) {
      this.writeLinkAroundBlocks(node, node.address);
    } else {
      this.writeAll(node.children);
    }
  }

  /**
   * Only text nodes record line breaks, so a break before a checkbox's text is moved before the
   * checkbox.
   */
  private writeAll(nodes: PageNode[]): void {
    const wordsAt = nodes.findIndex((node) => firstTextIn(node));
    const leading = nodes.slice(0, Math.max(wordsAt, 0));
    const words = toggleAmong(flatten(leading)) && firstTextIn(nodes[wordsAt]);
    if (words?.gap?.includes('\n')) {
      this.paragraph = undefined;
      this.staysOnLine = words;
    }
    for (const node of nodes) this.write(node);
  }

  private writeLinkAroundBlocks(node: PageNode, url: string): void {
    for (const child of node.children) this.write(child);
    const label = fold(contentOf(node)).slice(0, 40);
    this.blocks.push({
      type: 'paragraph',
      children: [{ type: 'link', url, children: [words(label)] }],
    });
    this.paragraph = undefined;
  }

  private addPhrase(node: PageNode): void {
    const phrases = phrasesOf(node);
    if (!phrases.length) return;
    const first = firstTextIn(node);
    const gap = first && first === this.staysOnLine ? '' : (first?.gap ?? ' ');
    if (!this.paragraph || gap.includes('\n')) {
      this.paragraph = [];
      this.blocks.push({ type: 'paragraph', children: this.paragraph });
    } else if (gap) {
      append(this.paragraph, [words(' ')]);
    }
    append(this.paragraph, phrases);
  }

  private inside(nodes: PageNode[]): BlockContent[] {
    const writer = new Writer(this.skipsChrome);
    for (const node of nodes) writer.write(node);
    return writer.blocks;
  }

  private blocksFor(node: PageNode): BlockContent[] | undefined {
    const { role, children } = node;
    if (role === 'heading')
      return [
        {
          type: 'heading',
          depth: Math.min(node.level ?? 2, 6) as 1,
          children: joinedPhrases(children),
        },
      ];
    if (isCodeBlock(node)) {
      const indentation =
        node.value === undefined ? wordsOf({ ...(firstTextIn(node) as PageNode), text: '' }) : '';
      return [{ type: 'code', value: indentation + markedContentOf(node) }];
    }
    if (role === 'separator') return [{ type: 'thematicBreak' }];
    if (role === 'blockquote') return [{ type: 'blockquote', children: this.inside(children) }];
    if (isDataTable(node))
      return [...this.inside(children.filter((child) => child.role === 'caption')), tableOf(node)];
    if (role !== 'list') return undefined;
    const items = children.map((child): ListItem => ({
      type: 'listItem',
      spread: false,
      children: this.inside(child.role === 'listitem' ? child.children : [child]),
    }));
    const filled = items.filter((item) => item.children.length);
    return filled.length
      ? [
          {
            type: 'list',
            ordered: node.start !== undefined,
            start: node.start,
            spread: false,
            children: filled,
          },
        ]
      : [];
  }
}

/** Merges adjacent texts, since escaping depends on the neighbouring characters. */
function append(phrases: PhrasingContent[], more: PhrasingContent[]): void {
  for (const phrase of more) {
    const last = phrases.at(-1);
    if (last?.type === 'text' && phrase.type === 'text') last.value += phrase.value;
    else phrases.push({ ...phrase });
  }
}

function joinedPhrases(nodes: PageNode[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of nodes) {
    const phrases = phrasesOf(node);
    const isApart = joined.length > 0 && phrases.length > 0 && firstTextIn(node)?.gap !== '';
    append(joined, isApart ? [words(' '), ...phrases] : phrases);
  }
  return joined;
}

function phrasesOf(node: PageNode): PhrasingContent[] {
  const { role, name, address } = node;
  const value = valueOf(node);
  if (node.mark && !node.unseen) {
    const [before, after] = signsOf(node.text ?? '', node.mark);
    return [
      { type: 'html', value: before },
      words(fold(node.text ?? '')),
      { type: 'html', value: after },
    ];
  }
  if (isText(node)) {
    const lines = markedContentOf(node).split(/\s*\n\s*/);
    return lines.flatMap((line, index) =>
      index ? [{ type: 'break' } as const, words(line)] : [words(line)],
    );
  }
  if (node.unreadable || node.isCanvas) return [words('[unreadable]')];
  if (value !== undefined) return value ? [words(fold(value))] : [];
  if (isToggle(node))
    return [words(node.checked ? '[x] ' : '[ ] '), ...joinedPhrases(node.children)];
  if (role === 'code') return [{ type: 'inlineCode', value: fold(markedContentOf(node)) }];
  const named = name && /^(img|link|button)$/.test(role) ? [words(name)] : [];
  const inner = joinedPhrases(node.children);
  const children = inner.length ? inner : named;
  if (!children.length) return [];
  if (address) return [{ type: 'link', url: address, children }];
  return role === 'strong' || role === 'emphasis' ? [{ type: MARKUP[role], children }] : children;
}

function tableOf(node: PageNode): Table {
  const { rows, hasHeader } = gridOf(node);
  const withHeader = hasHeader ? rows : [(rows[0] ?? []).map(() => undefined), ...rows];
  return {
    type: 'table',
    children: withHeader.map((row) => ({
      type: 'tableRow',
      children: row.map((cell) => ({
        type: 'tableCell',
        children: joinedPhrases(cell?.children ?? []),
      })),
    })),
  };
}

function withoutAddresses(node: PageNode): PageNode {
  return { ...node, address: undefined, children: node.children.map(withoutAddresses) };
}

/** The first row is the heading. */
export function markdownTableOf(rows: string[][]): string {
  const children = rows.map((row): TableRow => ({
    type: 'tableRow',
    children: row.map((cell) => ({ type: 'tableCell', children: [words(fold(cell))] })),
  }));
  return toMarkdown({ type: 'table', children }, OPTIONS).trimEnd();
}

/** `skipsChrome` leaves out menus, headers, footers and sidebars. Without `showsLinks`, a link is only its words. */
export function markdownOf(
  nodes: PageNode[],
  { skipsChrome = false, showsLinks = false } = {},
): string {
  const writer = new Writer(skipsChrome);
  for (const node of showsLinks ? nodes : nodes.map(withoutAddresses)) writer.write(node);
  return toMarkdown({ type: 'root', children: writer.blocks }, OPTIONS).trimEnd();
}
