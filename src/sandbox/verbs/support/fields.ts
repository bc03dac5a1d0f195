/** What every kind of field shares: finding its control, and the verdict on what it then holds. */
import type { Frame } from 'playwright-core';
import { AgentError } from '../../../contract/errors';
import { quoted, text, type Text } from '../../../contract/text';
import type { Field } from '../../model/acting';
import { named } from '../../model/naming';
import type { Description } from '../../model/protocol';
import type { StockOutcome } from '../../stock/tools';
import type { ActionOutcome, TabCall, Target } from '../define';
import { obstacleError } from './obstacles';
import { idOf, subjectOf, type Subject } from './subject';

/** A control, with the way to it. */
export interface Control extends Field, Description {
  frame: Frame;
  subject: Subject;
}

/** What came of setting a field, once the page has settled. */
export interface ReadBack {
  /** Why it does not hold what was asked. */
  problem?: Text;
  /** What the agent should know although it does. */
  remark?: Text;
}

export const NOT_READ_BACK: ReadBack = {
  remark: text`left the page as it was filled, so it could not be read back.`,
};

export type ReadsBack = () => Promise<ReadBack>;

/** A widget's late timers would reopen its list, or take the focus back from the next field. */
export const UNTIL_AT_REST = { boundMs: 5_000, loadBoundMs: 5_000, expectsEffect: false };

function asControl(subject: Subject, field: Field): Control {
  return { ...subject, ...field, ref: subject.ref, frame: subject.frame, subject };
}

export async function controlOf({ tab }: TabCall, subject: Subject): Promise<Control> {
  const field = await tab.sight.reader.call(subject.frame, 'fieldOf', idOf(subject));
  if (!field) throw obstacleError(subject, { kind: 'gone' });
  return asControl(subject, field);
}

export async function controlAt(call: TabCall, target: Target): Promise<Control> {
  const subject = await subjectOf(call, target);
  const field = target.match?.field;
  return field ? asControl(subject, field) : controlOf(call, subject);
}

/** The control as it is now. A page may have drawn it anew, or have left altogether. */
export async function currentControl(
  call: TabCall,
  control: Control,
): Promise<Control | undefined> {
  const { reader } = call.tab.sight;
  const { frame, subject } = control;
  if (frame.isDetached()) return undefined;
  const same = await reader.call(frame, 'fieldOf', idOf(control));
  if (same) return { ...control, ...same, ref: control.ref };

  const [twin, ...others] = await reader.identify(call.tab.page.locator(subject.located.selector));
  const isRedrawn =
    twin?.document === control.document && twin.name === subject.name && !others.length;
  return isRedrawn ? controlOf(call, { ...subject, ...twin }) : undefined;
}

export function shownValue(value: string): Text {
  return value ? quoted(value, { maxChars: 200 }) : text`nothing`;
}

/** Adds a field's verdict to an outcome. */
export function withVerdict(
  outcome: StockOutcome,
  control: Control,
  { problem, remark }: ReadBack,
): StockOutcome {
  if (problem) return { ...outcome, error: new AgentError(text`${named(control)} ${problem}`) };
  return remark
    ? { ...outcome, notes: [...outcome.notes, text`${named(control)} ${remark}`] }
    : outcome;
}

/** The outcome of an action on one field, which is checked when the page has settled. */
export function checkedLater(
  outcome: StockOutcome,
  control: Control,
  readBack: ReadsBack | undefined,
  { checkOnlyReads }: Pick<ActionOutcome, 'checkOnlyReads'>,
): ActionOutcome {
  if (!readBack) return outcome;
  const check = async (): Promise<StockOutcome> => withVerdict(outcome, control, await readBack());
  return { ...outcome, check, checkOnlyReads };
}

/** Resolves to the value of `work`, or to nothing if a dialog opens first. */
export async function unlessModal<T>(
  { stock }: TabCall,
  work: () => Promise<T>,
): Promise<T | undefined> {
  let value: T | undefined;
  await stock.unlessModal(async () => {
    value = await work();
  });
  return value;
}
