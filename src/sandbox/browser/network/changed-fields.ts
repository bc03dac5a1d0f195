/** What the agent has done on a page, as the card for a held write tells it. Nothing in it is masked. */
import { isEqual } from 'es-toolkit';
import type { Frame } from 'playwright-core';
import type { Outgoing } from '../../command/request-body';
import type { ElementId } from '../../in-page/protocol/reading';
import type { ActionScene, FieldScene } from '../../in-page/protocol/write-scene';

const MAX_CHANGES = 200;

/** A field that the agent has set. Nothing in it is masked. */
export interface SetField {
  /** Its document and element. */
  key: string;
  frame: Frame;
  label: string;
  /** Its `name` attribute. */
  name?: string;
  /** The form, dialog or document that it is in. */
  group: string;
  /** What the agent gave, and what the field showed before and after. */
  value: string;
  before: string[];
  after: string[];
  /** It takes text, which is sent as such. A choice may be sent as an id. */
  isTyped: boolean;
  isSecret: boolean;
  /** It was set as a step in setting another field, which the card names instead. */
  isInner?: boolean;
  /** When setting it ended. */
  setAt: number;
  /** A write has carried it already, as an autosave or a suggestion's request does. */
  wasSent?: boolean;
}

/** A set field. It outlasts the writes that need no yes, since those save nothing. */
export interface FieldChange extends SetField, FieldScene {
  /** The page has been asked for its scene. */
  hasScene?: boolean;
  isToggle?: boolean;
  /** A write that the person approved has saved its form. */
  isSaved?: boolean;
  /** Its element has been used for another line since. */
  isOfEarlierRecord?: boolean;
}

/** An action, and the page just before it. */
export interface Cause extends ActionScene {
  action?: { verb: string; control?: string };
  /** The action before its dialog or menu opened. */
  earlier?: Cause;
}

/** A field that a click or a key may change. */
export interface WatchedField {
  frame: Frame;
  element: ElementId;
  before: string[];
  /** A list is opened by one action, and picked from by the next. */
  actionsLeft: number;
  /** The action picks a suggestion, so what was typed was only a search. */
  isPicking?: boolean;
}

export class ChangedFields {
  latestCause?: Cause;
  /** What the page sends during a `confirm` goes back to the action of the approved write. */
  approval?: { confirm?: object; cause?: Cause };
  watched: WatchedField[] = [];
  /** The writes that have been approved, and not yet answered. */
  beingSaved: (Outgoing & { saves?: FieldChange[] })[] = [];
  private byKey = new Map<string, FieldChange>();
  private recordCount = 0;

  get all(): FieldChange[] {
    return [...this.byKey.values()];
  }

  /**
   * One dialog may enter many lines. When its first field is back at its starting value, the values
   * set so far belong to an earlier line, and stay on the card beside the new ones.
   */
  private keepEarlierRecord(field: SetField): void {
    // The same fields may be moved into a new dialog for each line.
    const earlierGroup = this.byKey.get(field.key)?.group;
    const isOfRecord = ({ group, isSaved, isOfEarlierRecord }: FieldChange): boolean =>
      group === earlierGroup && !isSaved && !isOfEarlierRecord;
    const [first, ...others] = this.all.filter(isOfRecord);
    if (first?.key !== field.key || !others.length) return;
    if (!isEqual(field.before, first.before) || isEqual(field.before, first.after)) return;
    this.recordCount += 1;
    const setAside = (change: FieldChange): FieldChange => ({
      ...change,
      key: `${change.key} of record ${this.recordCount}`,
      isOfEarlierRecord: true,
      hasScene: true,
    });
    const changes = this.all.map((change) => (isOfRecord(change) ? setAside(change) : change));
    this.byKey = new Map(changes.map((change) => [change.key, change]));
  }

  note(field: SetField): void {
    this.keepEarlierRecord(field);
    const earlier = this.byKey.get(field.key);
    const before = earlier && !earlier.isSaved ? earlier.before : field.before;
    const isSecret = field.isSecret || earlier?.isSecret === true;
    this.byKey.set(field.key, { ...field, before, isSecret });
    if (this.byKey.size > MAX_CHANGES) this.byKey.delete(this.all[0].key);
  }

  endSaving(hasFailed: (write: Outgoing) => boolean): void {
    const accepted = this.beingSaved.splice(0).filter((write) => !hasFailed(write));
    for (const change of accepted.flatMap(({ saves = [] }) => saves)) change.isSaved = true;
  }

  forget(isGone: (frame: Frame) => boolean): void {
    for (const { key, frame } of this.all) if (isGone(frame)) this.byKey.delete(key);
    this.watched = this.watched.filter(({ frame }) => !isGone(frame));
  }
}
