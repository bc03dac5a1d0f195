/** Runs in the isolated world, and reuses Playwright's accessibility tree builder. */
import { HAND_OVER } from '../protocol/inspector';
import type { StockFacts } from '../protocol/reading';
import type { InjectedChecks } from './actionability';

const MANY_FIELDS = 10;

interface AriaNode {
  role: string;
  name: string;
  ref?: string;
  children: (AriaNode | string)[];
  props: Record<string, string | undefined>;
  box: { cursor?: string };
  checked?: boolean | 'mixed';
  pressed?: boolean | 'mixed';
  invalid?: boolean | string;
  disabled?: boolean;
  expanded?: boolean;
  selected?: boolean;
  active?: boolean;
  level?: number;
}

interface AriaTree {
  root: AriaNode;
  refs: Map<Element, string>;
}

interface InjectedScript extends InjectedChecks {
  _frameSeq: number;
  ariaSnapshotJSON(...args: unknown[]): unknown;
  generateSelectorSimple(element: Element, options: { omitInternalEngines: boolean }): string;
  parseSelector(selector: string): object;
  querySelectorAll(selector: object, root: Document): Element[];
  utils: {
    generateAriaTree(root: Element, options: object): AriaTree;
    getAriaRole(element: Element): string | null;
    getElementAccessibleNameText(element: Element, includeHidden: boolean): string;
  };
}

/** Playwright keeps a ref on its element, until the role or the name changes. */
type Marked = Element & { _ariaRef?: { ref: string } };

/** The registry of refs, which Playwright's `aria-ref=` selector is patched to use. */
export interface RefSpace {
  elementOf(ref: string): Element | undefined;
  /** Returns the ref that the element gets, which differs if this one is taken. */
  adopt(element: Element, ref: string): string;
}

function factsOf(node: AriaNode, ref: string | undefined, showsPointer: boolean): StockFacts {
  return {
    role: node.role,
    name: node.name || undefined,
    ref,
    checked: node.checked || undefined,
    disabled: node.disabled || undefined,
    expanded: node.expanded || undefined,
    active: node.active || undefined,
    invalid: node.invalid || undefined,
    level: node.level || undefined,
    pressed: node.pressed || undefined,
    selected: node.selected || undefined,
    ariaHidden: node.props['aria-hidden'] ? true : undefined,
    cursor: showsPointer ? 'pointer' : undefined,
    url: node.props.url,
    placeholder: node.props.placeholder,
  };
}

export function stockRefOf(element: Element): string | undefined {
  return (element as Marked)._ariaRef?.ref;
}

export class TreeBuilder {
  /** `duringBuild` wraps every build, those of the agent's own Playwright code too. */
  constructor(
    private readonly injected: InjectedScript,
    private readonly refs: RefSpace,
    private readonly duringBuild: <T>(build: () => T) => T,
  ) {
    const takeSnapshot = injected.ariaSnapshotJSON.bind(injected);
    injected.ariaSnapshotJSON = (...args) => duringBuild(() => takeSnapshot(...args));
    const lookUp = (ref: string): { element: Element } | undefined => {
      const element = refs.elementOf(ref);
      return element && { element };
    };
    // Playwright itself knows only the refs of its latest snapshot.
    Object.defineProperty(injected, '_lastAriaSnapshotForQuery', {
      get: () => ({ info: { get: lookUp } }),
      set: (tree: AriaTree) => this.adoptRefs(tree),
    });
  }

  get refPrefix(): string {
    return this.injected._frameSeq ? `f${this.injected._frameSeq}` : '';
  }

  roleOf(element: Element): string {
    return this.injected.utils.getAriaRole(element) ?? 'generic';
  }

  /**
   * Returns no elements for an invalid selector, or for one that only Playwright's server can
   * resolve, such as one that enters a frame.
   */
  find(selector: string): Element[] {
    if (selector.includes('internal:control')) return [];
    try {
      return this.injected.querySelectorAll(this.injected.parseSelector(selector), document);
    } catch {
      return [];
    }
  }

  selectorOf(element: Element): string {
    const omitInternalEngines = this.isOneOfManyUnnamed(element);
    return this.injected.generateSelectorSimple(element, { omitInternalEngines });
  }

  /**
   * Playwright tries the bare role of a field with no accessible name before its `name` attribute.
   * Among many fields, that searches the whole page and finds no unique match.
   */
  private isOneOfManyUnnamed(element: Element): boolean {
    return (
      element.matches(':is(input, select, textarea)[name]:not([data-testid], [placeholder])') &&
      document.getElementsByTagName(element.localName).length > MANY_FIELDS &&
      !this.nameOf(element)
    );
  }

  nameOf(element: Element, includesHidden = false): string {
    return this.injected.utils.getElementAccessibleNameText(element, includesHidden);
  }

  /**
   * The elements that the stock snapshot lists. Those in `cutShort` are read only in part, which
   * changes their names, but they keep their refs.
   */
  build(root: Element, cutShort: Element[]): Map<Element, StockFacts> {
    const earlierMarks = cutShort.map((element) => (element as Marked)._ariaRef);
    const options = { mode: 'ai', refPrefix: this.refPrefix };
    const tree = this.duringBuild(() => this.injected.utils.generateAriaTree(root, options));
    for (const [index, mark] of earlierMarks.entries()) {
      if (mark) (cutShort[index] as Marked)._ariaRef = mark;
    }
    this.adoptRefs(tree);

    const [elementKey] = Object.getOwnPropertySymbols(tree.root);
    const facts = new Map<Element, StockFacts>();
    const collect = (parent: AriaNode, isInPointer: boolean): void => {
      for (const node of parent.children) {
        if (typeof node === 'string') continue;
        const element = (node as unknown as Record<symbol, Element>)[elementKey];
        const ref = node.ref && stockRefOf(element);
        const isPointer = ref !== undefined && node.box.cursor === 'pointer';
        facts.set(element, factsOf(node, ref, isPointer && !isInPointer));
        collect(node, isInPointer || isPointer);
      }
    };
    collect(tree.root, false);
    return facts;
  }

  private adoptRefs(tree: AriaTree): void {
    for (const element of tree.refs.keys()) {
      const mark = (element as Marked)._ariaRef;
      if (mark) mark.ref = this.refs.adopt(element, mark.ref);
    }
  }
}

function isInjectedScript(value: unknown): value is InjectedScript {
  return typeof (value as InjectedScript | undefined)?.utils?.generateAriaTree === 'function';
}

/**
 * Gets Playwright's injected script, which is not a global. The daemon passes it in if it can.
 * Otherwise it is captured from the next locator call, where Playwright passes it to an evaluated
 * function.
 */
export function awaitInjectedScript(found: (injected: InjectedScript) => void): void {
  const realEval = globalThis.eval;
  const handOver = (value: unknown): void => {
    if (globalThis.eval === realEval || !isInjectedScript(value)) return;
    globalThis.eval = realEval;
    found(value);
  };
  Object.assign(globalThis, { [HAND_OVER]: handOver });
  globalThis.eval = (source) => {
    const result = realEval(source);
    if (typeof result !== 'function') return result;
    return (...args: unknown[]) => {
      handOver(args[0]);
      return result(...args);
    };
  };
}
