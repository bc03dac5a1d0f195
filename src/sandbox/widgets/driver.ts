/** The daemon's side of a kind of widget: how to write a value to it, and how to verify it. */

import type { Wording } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { Editing } from '../actions/fields/editing';
import type { Entry, Field, EntryMode, Report } from '../actions/fields/field';
import { idOf } from '../actions/targets/element';
import type { ElementId } from '../in-page/protocol/reading';

/** One attempt to set a field, and its result. */
export interface Attempt {
  editing: Editing;
  report: Report;
}

/** Runs `setField` on a field of any kind that this one has opened or contains. */
export type SetInner = (field: Field, entry: Entry, inPopupWindow?: TabCall) => Promise<Attempt>;

/**
 * Thrown by a strategy when the field turns out to be of another kind, whose driver then continues.
 */
export class HandOver extends Error {
  constructor(readonly kind: string) {
    super(`The field is of the kind ${kind}.`);
  }
}

/** One way to write a value. Returns false if it does not apply, and has changed nothing. */
export type Strategy = (editing: Editing, setInner: SetInner) => Promise<boolean | void>;

export interface Driver {
  /** The entry modes that this driver supports. */
  takes: EntryMode[];
  /** The driver never puts the value in a message, so it may be given a secret. */
  takesSecrets?: boolean;
  /** The content is too long to quote after a failure. */
  hidesContent?: boolean;
  /** The driver asks for approval itself, once it knows what it will click. */
  asksForApproval?: boolean;
  /** The page may accept, change or refuse the value on blur, so blur before verifying. */
  commitsOnBlur?: boolean;

  /** Whether the field provably has the value already. */
  isRight(editing: Editing): boolean;
  /** The strategies, in the order in which a person would try them. */
  strategies(editing: Editing): Strategy[];
  /** Finds a field again that an edit may move to another element. Returns false if it is gone. */
  reread?(editing: Editing): Promise<boolean>;
  judge(editing: Editing): Report | Promise<Report>;
  /** The entry that would restore this content. Absent if the kind cannot be restored. */
  entryFor?(earlier: Field): Pick<Entry, 'value' | 'choices'> & Partial<Pick<Entry, 'mode'>>;

  /**
   * Another field and value to set instead: one of this field's parts, or the field that contains
   * it.
   */
  redirect?(call: TabCall, field: Field, entry: Entry): Promise<[Field, Entry] | undefined>;
  /** The field of this kind that another field is only a part of, if the value is meant for it. */
  wholeAround?(call: TabCall, part: Field, entry: Entry): Promise<Field | undefined>;
  /** The kind that should continue, if the field no longer belongs to this one. */
  handOver?(editing: Editing): string | undefined;
  /** Whether inspecting or clicking a plain input shows that it is of this kind. */
  ownsInput?(editing: Editing): Promise<boolean>;
  /** Whether the popup that another kind's field has opened shows it to be of this kind. */
  ownsPopup?(editing: Editing): Promise<boolean>;
  /** Whether what the field holds but does not show has changed. */
  hasHiddenChange?(editing: Editing): Promise<boolean>;
  /** Removes what a failed attempt has left beside the value, such as a search. */
  cleanUp?(editing: Editing): Promise<void>;
  /**
   * Runs after the strategies. If it returns a report, that report is final and nothing is
   * restored.
   */
  finish?(editing: Editing, report: Report): Promise<Report | undefined>;
  /** Whether a request would carry the value itself. A choice is often sent as an id. */
  isSentAsTyped?(editing: Editing): boolean;
  /** The error text for a command that this driver does not support. */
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

type PageQuery<Protocol extends Methods<Protocol>> = <Name extends keyof Protocol & string>(
  call: TabCall,
  field: Field,
  method: Name,
) => Promise<ReturnType<Protocol[Name]> | undefined>;

/** Like `pageCaller`, for a query about a field that is not being edited yet. */
export function pageQuery<Protocol extends Methods<Protocol>>(kind: string): PageQuery<Protocol> {
  return ({ tab }, field, method) =>
    tab.looks.inspector.call(field.frame, 'widgetQuery', {
      ...idOf(field),
      kind,
      method,
    }) as Promise<never>;
}
