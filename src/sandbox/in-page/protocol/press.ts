/** What the daemon needs to know before an action, to decide whether it needs approval. */

import type { ElementFacts, ElementId } from './reading';

/** How an action reaches the page. */
export type Touch =
  | { by: 'click' | 'change'; element: ElementId }
  /** A mouse button, at the pointer's current position. */
  | { by: 'button' }
  /**
   * A key, on the focused element. Enter submits from an input, and Control+Enter from any field.
   * An arrow key steps through choices.
   */
  | { by: 'key'; effect: 'types' | 'submits' | 'submits any field' | 'steps' | 'moves' };

export interface Press {
  /** The child frame that has the pointer or the focus, if it is not in this document. */
  innerFrame?: string;
  /** The control that would be pressed, or else the element that would be changed. */
  control?: ElementFacts;
  /** All the names of the pressed control. Empty if the action presses none. */
  names: string[];
  /** The control has no visible text, so its name may be in a tooltip. */
  isWordless?: boolean;
}

/** A control's context, as shown to the approver. Any change to it voids the approval. */
export interface Scene {
  values: [label: string, value: string][];
  /** One of the fields is a password field. */
  hasPassword?: boolean;
  around: string;
  /** State that is not shown, but whose change also voids the approval, such as hidden inputs. */
  unshown: string;
}

/** The whole document's context, as shown to the approver. */
export interface PageScene {
  title: string;
  tickedRows: string[];
  totals: string[];
}
