/** What the daemon must know of an action before it runs, where some need a person's yes. */
import type { ElementId, ElementFacts } from './reading';

/** How an action reaches the page. */
export type Touch =
  | { by: 'click' | 'change'; element: ElementId }
  /** Where the pointer is. */
  | { by: 'button' }
  /** On what has the focus. Enter submits from an input, and with Control from any field. */
  | { by: 'key'; effect: 'types' | 'submits' | 'submits any field' | 'moves' };

export interface Press {
  /** The frame inside which the pointer or the focus is, if it is not in this one. */
  innerFrame?: string;
  /** The control that would be pressed, or else the element that would be changed. */
  control?: ElementFacts;
  /** Everything that the pressed control is called. Empty when none is pressed. */
  names: string[];
  values: [label: string, value: string][];
  /** One of its form's fields takes a password. */
  hasPassword?: boolean;
  /** The form and the words around the control, for telling whether they change. */
  context: string;
}
