/**
 * Keeps the latest reading of a whole page. After typing that has left the page's content as it
 * was, it is updated from the viewport and the edited controls, so a long form is not read again.
 */

import { isEqual, omit } from 'es-toolkit';
import { childElementsOf } from '../perception/flat-tree';
import type { FlatNode } from '../protocol/reading';
import { NAMED_BY_CONTENT } from '../protocol/roles';
import type { Parts } from './parts';

/** `sources` has the element of each node. */
export interface Listing {
  nodes: FlatNode[];
  sources: Element[];
}

/** These describe one reading, and are not true of the next. */
const PASSING = ['active', 'change', 'isReopened'] as const;
/** Typing may change these. A row's or a cell's name includes the values in it. */
const STATE = ['value', 'name', 'checked', 'selected', 'invalid', 'inView', 'classState'] as const;
/** These depend on which neighbours were read. */
const POSITIONAL = ['parentIndex', 'followsGap', 'gap', 'fieldPart'] as const;

/** A script can change this without an event or a mutation. */
function stateOf(control: Element): string {
  const { value, checked, indeterminate, selected } = control as HTMLInputElement &
    HTMLOptionElement;
  return `${checked} ${indeterminate} ${selected} ${value}`;
}

function withoutState({ field, ...node }: FlatNode): object {
  return {
    ...omit(node, [...PASSING, ...STATE, ...POSITIONAL]),
    field: field && omit(field, ['value', 'checked']),
  };
}

function copy<Key extends keyof FlatNode>(
  keys: readonly Key[],
  from: Partial<FlatNode>,
  to: Partial<FlatNode>,
): void {
  for (const key of keys) to[key] = from[key];
}

/** The elements that are read, other than those that have some of their children left out. */
function uncutElementsIn(root: Element, parts: Parts): Set<Element> {
  const read = new Set([root]);
  for (const element of read)
    for (const child of parts.get(element) ?? childElementsOf(element)) read.add(child);
  for (const container of parts.keys()) read.delete(container);
  return read;
}

function nodesOf({ nodes, sources }: Listing, elements: Set<Element> | Parts): FlatNode[] {
  return nodes.filter((_, index) => elements.has(sources[index]));
}

export class WholeReading {
  private readonly states = new Map<Element, string>();

  constructor(
    readonly fingerprint: string,
    private readonly listing: Listing,
    roots: ParentNode[],
  ) {
    for (const root of roots)
      for (const control of root.querySelectorAll('input, textarea, option'))
        this.states.set(control, stateOf(control));
  }

  changedControls(): Element[] {
    const changed = [...this.states].filter(([control, state]) => stateOf(control) !== state);
    return changed.map(([control]) => control);
  }

  /** Returns undefined if more than the state of controls differs in the parts that were read. */
  updatedWith(fresh: Listing, root: Element, parts: Parts): Listing | undefined {
    const { listing } = this;
    const containers = nodesOf(listing, parts);
    const dependsOnContent = ({ field, name, role }: FlatNode): boolean =>
      field !== undefined || (name !== undefined && NAMED_BY_CONTENT.has(role));
    if (containers.some(dependsOnContent)) return undefined;

    const uncut = uncutElementsIn(root, parts);
    const oldNodes = nodesOf(listing, uncut);
    const newNodes = nodesOf(fresh, uncut);
    if (!isEqual(oldNodes.map(withoutState), newNodes.map(withoutState))) return undefined;

    for (const node of listing.nodes) copy([...PASSING, 'inView'], {}, node);
    for (const [index, node] of newNodes.entries())
      copy([...PASSING, ...STATE, 'field'], node, oldNodes[index]);
    for (const node of nodesOf(fresh, parts)) {
      const container = containers.find(({ id }) => id !== undefined && id === node.id);
      if (container) copy([...PASSING, 'inView'], node, container);
    }
    return listing;
  }
}
