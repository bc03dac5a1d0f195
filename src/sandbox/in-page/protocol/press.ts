/** What the daemon must know of an action before it runs, where some need a person's yes. */

import type { ElementFacts, ElementId } from './reading';

/** How an action reaches the page. */
export type Touch =
  | { by: 'click' | 'change'; element: ElementId }
  /** Where the pointer is. */
  | { by: 'button' }
  /** On what has the focus. Enter submits from an input, and with Control from any field. An arrow steps through choices. */
  | { by: 'key'; effect: 'types' | 'submits' | 'submits any field' | 'steps' | 'moves' };

export interface Press {
  /** The frame inside which the pointer or the focus is, if it is not in this one. */
  innerFrame?: string;
  /** The control that would be pressed, or else the element that would be changed. */
  control?: ElementFacts;
  /** Everything that the pressed control is called. Empty when none is pressed. */
  names: string[];
  /** It shows no words, so it may have a tooltip. */
  isWordless?: boolean;
}

/** What the person is shown of a control's surroundings. A yes is void when any of it changes. */
export interface Scene {
  values: [label: string, value: string][];
  /** One of the fields takes a password. */
  hasPassword?: boolean;
  around: string;
  /** What is sent or decides, but is not shown. */
  unshown: string;
}

/** The same for a whole document. */
export interface PageScene {
  title: string;
  tickedRows: string[];
  totals: string[];
}
