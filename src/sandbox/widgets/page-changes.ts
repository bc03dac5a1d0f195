/** Records the page before a field is set, to tell afterwards what else has changed. */

import { isRed } from '../in-page/perception/colour';
import {
  childNodesOf,
  classesOf,
  closest,
  selfAndAncestors,
} from '../in-page/perception/flat-tree';
import { type SeenText, seenText } from '../in-page/perception/seen-text';
import { isDrawn } from '../in-page/perception/visibility';
import type { PageChange } from '../in-page/protocol/page-change';
import { fold } from '../in-page/protocol/words';

/** Reading this many child nodes of a long list is enough to notice a change. */
const MAX_CHILDREN = 400;
const MAX_REPORTED = 20;
/** A field that contains others, such as a look-up, needs its snapshot until they are set. */
const MAX_RECORDS = 50;
const SCREEN_PARTS = 'input, select, textarea, table, [role=grid], [aria-checked=true]';
const CHOSEN = '[role=option][aria-selected=true]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
/** Live regions and decorations change on their own, so their removal is not reported. */
const ANNOUNCED = '[aria-live], [aria-hidden=true]';

const FULLY_VISIBLE = { visibilityProperty: true, opacityProperty: true };

interface Context {
  /** The element and all its descendants are not displayed, or are transparent. */
  isHidden: boolean;
  /** The element's own text is visible. */
  isDrawn: boolean;
  isAnnounced: boolean;
}

const AT_TOP: Context = { isHidden: false, isDrawn: true, isAnnounced: false };

/** What the page shows. It stays the same for as long as the page's fingerprint does. */
interface Content {
  texts: Text[];
  /** The texts' content at the time, since a text node can be edited later. */
  words: string[];
  lastingWords: string[];
  parts: Element[];
  /** The words of the chosen options in lists that are shown. */
  choices: string[];
}

interface Snapshot extends Content {
  values: string[];
}

function valueOf(part: Element): string {
  const { value = '', checked, type } = part as HTMLInputElement;
  if (type === 'checkbox' || type === 'radio') return checked ? `checked ${value}` : '';
  return part.ariaChecked === 'true' ? 'checked' : value;
}

/** The state that an element passes down to its content. */
function contextInside(element: Element, outer: Context): Context {
  if (outer.isHidden) return outer;
  const isAnnounced = outer.isAnnounced || (element.hasAttributes() && element.matches(ANNOUNCED));
  // Most elements are plainly visible, which one call shows.
  if (element.checkVisibility(FULLY_VISIBLE))
    return { isHidden: false, isDrawn: true, isAnnounced };
  const isHidden =
    !element.checkVisibility({ opacityProperty: true }) &&
    getComputedStyle(element).display !== 'contents';
  return { isHidden, isDrawn: !isHidden && isDrawn(element), isAnnounced };
}

/** It runs before every edit, so it visits each node only once. */
function readContent(): Content {
  const result: Content = { texts: [], words: [], lastingWords: [], parts: [], choices: [] };
  const addText = (node: Text, { isAnnounced }: Context): void => {
    const { data } = node;
    if (!data.trim()) return;
    result.texts.push(node);
    result.words.push(data);
    if (!isAnnounced) result.lastingWords.push(data);
  };
  const addPart = (part: Element, context: Context): void => {
    // A hidden input often contains the id of what a field shows.
    if (context.isDrawn || isDrawn(part) || part.matches('[type=hidden]')) result.parts.push(part);
  };

  const stack: [Node, Context][] = [[document.body, AT_TOP]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, outer] = next;
    if (node instanceof Element) {
      const context = contextInside(node, outer);
      if (node.matches(SCREEN_PARTS)) addPart(node, context);
      else if (context.isDrawn && node.matches(CHOSEN)) result.choices.push(node.textContent);
      const children = childNodesOf(node, MAX_CHILDREN);
      for (let at = children.length - 1; at >= 0; at--) stack.push([children[at], context]);
    } else if (outer.isDrawn && node instanceof Text) addText(node, outer);
  }
  return result;
}

function snapshotOf(content: Content): Snapshot {
  const values = content.parts.map(valueOf).filter(Boolean);
  return { ...content, values: [...values, ...content.choices] };
}

/** Returns a filter that drops one occurrence of each text in `known`, and keeps the rest. */
function notAmong(known: string[]): (words: string) => boolean {
  const unused = Map.groupBy(known, (words) => words);
  return (words) => unused.get(words)?.pop() === undefined;
}

function isError({ holder, words }: SeenText): boolean {
  const hasErrorClass = [...selfAndAncestors(holder)]
    .slice(0, 4)
    .some((each) => /error|danger|invalid/i.test(classesOf(each)));
  return /\p{L}/u.test(words) && (hasErrorClass || isRed(getComputedStyle(holder).color));
}

export class PageChanges {
  private readonly records = new Map<number, Snapshot>();
  private latest?: { content: Content; fingerprint?: string };

  /** Given the page's current fingerprint, it does not walk a page that is as it was last time. */
  record(editId: number, fingerprint?: string): void {
    if (!fingerprint || fingerprint !== this.latest?.fingerprint)
      this.latest = { content: readContent(), fingerprint };
    this.records.delete(editId);
    this.records.set(editId, snapshotOf(this.latest.content));
    const [oldest] = this.records.keys();
    if (this.records.size > MAX_RECORDS) this.records.delete(oldest);
  }

  /** Texts are compared by content, so a re-render alone is not a change. */
  since(editId: number): PageChange | undefined {
    const before = this.records.get(editId);
    if (!before) return undefined;
    const now = snapshotOf(readContent());
    const [isNew, oldNodes] = [notAmong(before.words), new Set(before.texts)];
    // Of two equal texts, the one in a new node counts as added.
    const oldFirst = now.texts.toSorted(
      (a, b) => Number(oldNodes.has(b)) - Number(oldNodes.has(a)),
    );
    const newNodes = new Set(oldFirst.filter(({ data }) => isNew(data)));
    const added = now.texts.flatMap((node) => (newNodes.has(node) && seenText(node)) || []);
    const wordsOf = (texts: SeenText[]): string[] =>
      texts.slice(0, MAX_REPORTED).map(({ words }) => words);
    return {
      added: wordsOf(added),
      removed: before.lastingWords.filter(notAmong(now.words)).slice(0, MAX_REPORTED).map(fold),
      errors: wordsOf(added.filter(isError)),
      hasOtherValues:
        before.values.length !== now.values.length || now.values.some(notAmong(before.values)),
      hasNewScreen:
        now.parts.length > before.parts.length ||
        added.some(({ holder }) => closest(holder, HEADINGS)),
    };
  }
}
