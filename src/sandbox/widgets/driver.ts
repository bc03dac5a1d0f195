/** The daemon's side of a kind of widget: how a value is written to it, and judged. */

import type { Wording } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { Editing } from '../actions/fields/editing';
import type { Entry, Field, EntryMode, Report } from '../actions/fields/field';
import { idOf } from '../actions/targets/element';
import type { ElementId } from '../in-page/protocol/reading';

/** A field that has been set, or has refused. */
export interface Attempt {
  editing: Editing;
  report: Report;
}

/** Runs the whole loop on a field that this one has opened or contains, whatever its kind. */
export type SetInner = (field: Field, entry: Entry, inPopupWindow?: TabCall) => Promise<Attempt>;

/** Ends a strategy whose field has turned out to be of another kind, which then goes on. */
export class HandOver extends Error {
  constructor(readonly kind: string) {
    super(`The field is of the kind ${kind}.`);
  }
}

/** One way to write a value. False when it does not apply, and has changed nothing. */
export type Strategy = (editing: Editing, setInner: SetInner) => Promise<boolean | void>;

export interface Driver {
  /** The commands that it answers. */
  takes: EntryMode[];
  /** It never tells the value in a message. */
  takesSecrets?: boolean;
  /** Its content is too long to be told after a failure. */
  hidesContent?: boolean;
  /** It asks for approval itself, once it knows what it will press. */
  asksForApproval?: boolean;
  /** The page may take, change or refuse the value when the focus leaves. */
  commitsOnBlur?: boolean;

  /** Whether what the field shows proves that there is nothing to do. */
  isRight(editing: Editing): boolean;
  /** In the order in which a person would try them. */
  strategies(editing: Editing): Strategy[];
  /** For a field that an edit may move to another element: finds it again. False when it is gone. */
  reread?(editing: Editing): Promise<boolean>;
  judge(editing: Editing): Report | Promise<Report>;
  /** What would give the field this content again. Absent where that cannot be done. */
  entryFor?(earlier: Field): Pick<Entry, 'value' | 'choices'> & Partial<Pick<Entry, 'mode'>>;

  /** The field and value to set in place of these: one of its parts, or the whole around it. */
  redirect?(call: TabCall, field: Field, entry: Entry): Promise<[Field, Entry] | undefined>;
  /** The kind that goes on, if the field as it is now is no longer for this one. */
  handOver?(editing: Editing): string | undefined;
  /** Whether a closer look at a plain input, or a press on it, shows it to be of this kind. */
  ownsInput?(editing: Editing): Promise<boolean>;
  /** Whether the popup that another kind's field has opened shows it to be of this kind. */
  ownsPopup?(editing: Editing): Promise<boolean>;
  /** Removes what a failed attempt has left beside the value, such as a search. */
  cleanUp?(editing: Editing): Promise<void>;
  /** A last step after every strategy. What it resolves to is the report, and nothing is put back. */
  finish?(editing: Editing, report: Report): Promise<Report | undefined>;
  /** Whether a request would carry the value itself. A choice is often sent as an id. */
  isSentAsTyped?(editing: Editing): boolean;
  /** What to say to a command that it does not answer. */
  advice?(field: Field): Wording;
}

export const TYPING: EntryMode[] = ['text', 'any'];
export const CHOOSING: EntryMode[] = ['option', 'text', 'any'];

/** Gives a kind its own state, which lasts for one attempt. */
export function statePerAttempt<State>(initial: () => State): (editing: Editing) => State {
  const states = new WeakMap<Editing, State>();
  return (editing) => {
    const state = states.get(editing) ?? initial();
    states.set(editing, state);
    return state;
  };
}

type Methods<Protocol> = Record<keyof Protocol, (argument: never) => unknown>;

/** Resolves to nothing when the element is gone. */
type PageCaller<Protocol extends Methods<Protocol>> = <Name extends keyof Protocol & string>(
  editing: Editing,
  method: Name,
  element: ElementId,
  argument?: Parameters<Protocol[Name]>[0],
) => Promise<ReturnType<Protocol[Name]> | undefined>;

/** Calls the `queries` or the `actions` of a kind's page side. */
export function pageCaller<Protocol extends Methods<Protocol>>(
  kind: string,
  channel: 'widgetQuery' | 'widgetAction' = 'widgetQuery',
): PageCaller<Protocol> {
  return (editing, method, element, argument) =>
    editing.ask(channel, { ...idOf(element), kind, method, argument }) as Promise<never>;
}
