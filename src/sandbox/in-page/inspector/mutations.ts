import { classesOf, parentOf } from '../perception/flat-tree';
import { fold } from '../protocol/words';
import { stateInClasses } from './classes';
import { isSmallPart } from './parts';

const MAX_RECENT = 60;
const MAX_REMOVED = 8;
const MAX_TEXT_CHARS = 2_000;
const SIGNIFICANT_ATTRIBUTE = /^(aria-|hidden$|open$|disabled$|value$|checked$)/;
/** Attributes that pages change on a field during focus, typing and validation. */
const STATE_ATTRIBUTE = /^(class$|style$|value$|aria-invalid$|data-)/;
const EVERYTHING = {
  subtree: true,
  childList: true,
  characterData: true,
  attributes: true,
  attributeOldValue: true,
};

interface Entry {
  element: Element;
  revision: number;
}

function isSignificant({ attributeName, oldValue, target }: MutationRecord): boolean {
  if (attributeName !== 'class')
    return attributeName === null || SIGNIFICANT_ATTRIBUTE.test(attributeName);
  return stateInClasses(oldValue ?? '') !== stateInClasses(classesOf(target as Element));
}

/**
 * Tracks where the document has changed, so that a large page need not be read whole to find out.
 */
export class Mutations {
  revision = 0;
  /** Counts changes to elements and text, but not to a field's state. */
  contentChanges = 0;
  /** The revision of the latest `input` event. */
  editedAt = 0;
  /** When a `style` attribute last changed. */
  restyledAt = -Infinity;
  private readonly observer = new MutationObserver((records) => this.note(records));
  private readonly watched = new WeakSet<Node>();
  private shadowRoots: WeakRef<ShadowRoot>[] = [];
  private readonly addedAt = new WeakMap<Element, number>();
  private readonly changedAt = new WeakMap<Element, number>();
  /** Recently changed elements with their revisions, oldest first. */
  private readonly recent = new Map<Element, number>();
  /** The revision of the latest change that was evicted from `recent`. */
  private overflowedAt = 0;
  private removed: Entry[] = [];

  constructor(private readonly onChange: (element: Element, isAdded: boolean) => void) {
    this.observer.observe(document, EVERYTHING);
    addEventListener('input', (event) => this.noteInput(event.composedPath()[0] as Element), true);
  }

  watch(root: ShadowRoot): void {
    if (this.watched.has(root)) return;
    this.watched.add(root);
    this.shadowRoots.push(new WeakRef(root));
    this.observer.observe(root, EVERYTHING);
  }

  get roots(): ParentNode[] {
    this.shadowRoots = this.shadowRoots.filter((root) => root.deref());
    const inPage = this.shadowRoots
      .flatMap((root) => root.deref() ?? [])
      .filter((root) => root.isConnected);
    return [document, ...inPage];
  }

  catchUp(): void {
    this.note(this.observer.takeRecords());
  }

  changeOf(element: Element, since: number): 'added' | 'changed' | undefined {
    if ((this.addedAt.get(element) ?? 0) > since) return 'added';
    return (this.changedAt.get(element) ?? 0) > since ? 'changed' : undefined;
  }

  touchedSince(since: number): Element[] {
    return [...this.recent].flatMap(([element, revision]) =>
      revision > since && element.isConnected ? [element] : [],
    );
  }

  /** Whether `touchedSince` is incomplete, or includes an added element too large to read whole. */
  isLargeChangeSince(since: number): boolean {
    const isLargeAddition = (element: Element): boolean =>
      this.changeOf(element, since) === 'added' && !isSmallPart(element);
    return this.overflowedAt > since || this.touchedSince(since).some(isLargeAddition);
  }

  removedSince(since: number): { element: Element; text: string }[] {
    const isNewRemoval = ({ element, revision }: Entry): boolean =>
      revision > since &&
      !element.isConnected &&
      this.changeOf(element, since) !== 'added' &&
      !element.matches('script, style');
    const textOf = (element: Element): string =>
      [...element.childNodes]
        .map((child) => child.textContent)
        .join(' ')
        .slice(0, MAX_TEXT_CHARS);
    return this.removed
      .filter(isNewRemoval)
      .map(({ element }) => ({ element, text: fold(textOf(element)) }));
  }

  private noteInput(field: Element): void {
    this.revision += 1;
    this.editedAt = this.revision;
    this.changedAt.set(field, this.revision);
    this.touch(field);
  }

  private touch(element: Element): void {
    this.recent.delete(element);
    this.recent.set(element, this.revision);
    if (this.recent.size <= MAX_RECENT) return;
    const [[oldest, revision]] = this.recent;
    this.recent.delete(oldest);
    this.overflowedAt = revision;
  }

  private note(records: MutationRecord[]): void {
    this.revision += 1;
    const { revision } = this;
    const touched = new Map<Element, boolean>();
    for (const record of records) {
      const { target, addedNodes, removedNodes, type } = record;
      const element = target instanceof Element ? target : parentOf(target);
      if (record.attributeName === 'style') this.restyledAt = performance.now();
      if (!STATE_ATTRIBUTE.test(record.attributeName ?? '')) this.contentChanges += 1;
      let changesItself = type !== 'childList';
      for (const node of addedNodes) {
        if (node instanceof Element) touched.set(node, true);
        else changesItself = true;
      }
      for (const node of removedNodes) {
        if (node instanceof Element) this.removed.push({ element: node, revision });
        else changesItself = true;
      }
      if (!element || !changesItself) continue;
      if (isSignificant(record)) this.changedAt.set(element, revision);
      if (!touched.has(element)) touched.set(element, false);
    }
    this.removed = this.removed.slice(-MAX_REMOVED);
    for (const [element, isAdded] of touched) {
      if (isAdded) this.addedAt.set(element, revision);
      this.touch(element);
      this.onChange(element, isAdded);
    }
  }
}
