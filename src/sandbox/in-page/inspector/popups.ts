/** Detects a popup that closed and reopened between two readings, which would look identical. */
import { isDrawn, isInHiddenContent } from '../perception/visibility';
import { POPUP_ROLES } from '../protocol/roles';
import type { FlatNode } from '../protocol/reading';
import type { Mutations } from './mutations';

const MAX_WATCHED = 30;

export class Popups {
  /** The popups that were open when last read, oldest first. */
  private readonly open = new Set<Element>();
  private readonly closedAt = new WeakMap<Element, number>();

  constructor(private readonly mutations: Mutations) {
    // These events may open a popup. In the capture phase, it has not opened yet.
    for (const type of ['pointerover', 'pointerdown', 'keydown'])
      addEventListener(type, () => this.noteClosed(), true);
  }

  /**
   * Flags the popups that have closed since revision `since`, and starts watching every open one.
   */
  mark(nodes: FlatNode[], elements: Element[], since = Infinity): void {
    for (const [index, node] of nodes.entries()) {
      const isPopup = node.floats !== undefined || POPUP_ROLES.has(node.role);
      const hasContent = nodes[index + 1]?.parentIndex === index;
      if (!isPopup || !hasContent || node.unseen) continue;
      const element = elements[index];
      if ((this.closedAt.get(element) ?? 0) > since) node.isReopened = true;
      this.watch(element);
    }
  }

  private watch(element: Element): void {
    this.open.delete(element);
    this.open.add(element);
    const [oldest] = this.open;
    if (this.open.size > MAX_WATCHED) this.open.delete(oldest);
  }

  private noteClosed(): void {
    for (const element of this.open) {
      if (isDrawn(element) && !isInHiddenContent(element)) continue;
      this.closedAt.set(element, this.mutations.revision);
      this.open.delete(element);
    }
  }
}
