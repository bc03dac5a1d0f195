/**
 * Tracks what the agent has done on a page, for a held write's approval card. Keeps secrets
 * unmasked.
 */
import { isEqual } from 'es-toolkit';
import type { Frame } from 'playwright-core';
import type { OutgoingRequest } from '../../command/request-body';
import type { ElementId } from '../../in-page/protocol/reading';
import type { ActionScene, FieldScene } from '../../in-page/protocol/write-scene';

const MAX_CHANGES = 200;

/** A field that the agent has set. May contain unmasked secrets. */
export interface SetField {
  /** Identifies the field's document and element. */
  key: string;
  frame: Frame;
  label: string;
  /** The `name` attribute. */
  name?: string;
  /** Identifies the enclosing form, dialog or document. */
  group: string;
  /** The value that the agent gave. `before` and `after` are what the field showed. */
  value: string;
  before: string[];
  after: string[];
  /** The field takes text, which is sent as typed. A choice may be sent as an id instead. */
  isTyped: boolean;
  isSecret: boolean;
  /** The field was set as a step in setting another field, which the card lists instead. */
  isInner?: boolean;
  /** When setting the field finished. */
  setAt: number;
  /** A write has already sent the value, such as an autosave or a request for suggestions. */
  wasSent?: boolean;
}

/** A set field on the card. A write that needs no approval saves nothing, so the field stays. */
export interface FieldChange extends SetField, FieldScene {
  /** The `FieldScene` has been read from the page. */
  hasScene?: boolean;
  isToggle?: boolean;
  /** An approved write has saved the field's form. */
  isSaved?: boolean;
  /** The field's element has since been reused for another line. */
  isOfEarlierRecord?: boolean;
}

/** An action, and the page context just before it. */
export interface Cause extends ActionScene {
  action?: { verb: string; control?: string };
  /** The earlier action that opened this action's dialog or menu. */
  earlier?: Cause;
}

/** A field that a click or a key press may change. */
export interface WatchedField {
  frame: Frame;
  element: ElementId;
  before: string[];
  /** How many more actions to watch it for: one action opens a list, and the next picks from it. */
  actionsLeft: number;
  /** The action picks a suggestion, so the typed text was only a search. */
  isPicking?: boolean;
}

export class ChangedFields {
  latestCause?: Cause;
  /**
   * Requests sent during a `confirm` are attributed to the action that caused the approved write.
   */
  approval?: { confirm?: object; cause?: Cause };
  watched: WatchedField[] = [];
  /** Approved writes that have no response yet. */
  beingSaved: (OutgoingRequest & { saves?: FieldChange[] })[] = [];
  private byKey = new Map<string, FieldChange>();
  private recordCount = 0;

  get all(): FieldChange[] {
    return [...this.byKey.values()];
  }

  /**
   * One dialog may be used to enter many lines. When its first field is back at its initial value,
   * the values set so far belong to an earlier line, and stay on the card beside the new ones.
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

  endSaving(hasFailed: (write: OutgoingRequest) => boolean): void {
    const accepted = this.beingSaved.splice(0).filter((write) => !hasFailed(write));
    for (const change of accepted.flatMap(({ saves = [] }) => saves)) change.isSaved = true;
  }

  forget(isGone: (frame: Frame) => boolean): void {
    for (const { key, frame } of this.all) if (isGone(frame)) this.byKey.delete(key);
    this.watched = this.watched.filter(({ frame }) => !isGone(frame));
  }
}
