import { stockRefOf, type RefSpace } from '../playwright/tree-builder';

/**
 * Our own refs start this far above Playwright's, so that its numbering stays the same as stock's.
 */
const OWN_REFS_OFFSET = 9_000;

/** Looks elements up without keeping them alive. */
class WeakIndex<Key> {
  private readonly elements = new Map<Key, WeakRef<Element>>();
  private readonly collected = new FinalizationRegistry<Key>((key) => this.elements.delete(key));

  get(key: Key): Element | undefined {
    return this.elements.get(key)?.deref();
  }

  add(key: Key, element: Element): void {
    if (this.elements.has(key)) return;
    this.elements.set(key, new WeakRef(element));
    this.collected.register(element, key);
  }
}

/**
 * Gives each element an id, which never changes, and a ref, which expires if the element is
 * renamed.
 */
export class Refs implements RefSpace {
  prefix = '';
  private lastId = 0;
  private highestStockNumber = 0;
  private lastOwnNumber = 0;
  private readonly ids = new WeakMap<Element, number>();
  private readonly byId = new WeakIndex<number>();
  private readonly byRef = new WeakIndex<string>();
  private readonly ownRefs = new WeakMap<Element, string>();
  private readonly minted = new Set<string>();

  idOf(element: Element): number {
    const known = this.ids.get(element);
    if (known) return known;
    this.lastId += 1;
    this.ids.set(element, this.lastId);
    this.byId.add(this.lastId, element);
    return this.lastId;
  }

  elementWithId(id: number): Element | undefined {
    return this.byId.get(id);
  }

  elementOf(ref: string): Element | undefined {
    const element = this.byRef.get(ref);
    const isCurrent = element && (stockRefOf(element) === ref || this.ownRefs.get(element) === ref);
    return isCurrent ? element : undefined;
  }

  adopt(element: Element, ref: string): string {
    if (this.byRef.get(ref) === element) return ref;
    this.highestStockNumber = Math.max(this.highestStockNumber, Number(ref.split('e')[1]));
    if (this.minted.has(ref)) return this.mint(element);
    this.byRef.add(ref, element);
    return ref;
  }

  /** A ref for any element, even one that stock gives no ref. */
  refOf(element: Element): string {
    const known = stockRefOf(element) ?? this.ownRefs.get(element);
    if (known) return known;
    const ref = this.mint(element);
    this.ownRefs.set(element, ref);
    return ref;
  }

  private mint(element: Element): string {
    const thousands = Math.floor(this.highestStockNumber / 1000) * 1000;
    this.lastOwnNumber = Math.max(this.lastOwnNumber, thousands + OWN_REFS_OFFSET) + 1;
    const ref = `${this.prefix}e${this.lastOwnNumber}`;
    this.minted.add(ref);
    this.byRef.add(ref, element);
    return ref;
  }
}
