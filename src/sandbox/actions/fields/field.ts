/** What every kind of field shares: finding its control, and the verdict on what it then holds. */
import { AgentError } from '../../../shared/text/errors';
import { quoted, text, type Wording } from '../../../shared/text/text';
import type { FieldFacts } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import type { StockOutcome } from '../../stock/runtime/tools';
import type { ActionOutcome, TabCall, Target } from '../call';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { obstacleError } from '../targets/obstacles';

/** A field that has been found. Its id is that of the control, and the rest names what the agent pointed at. */
export interface Field extends PageElement, FieldFacts {
  /** The id of the element that was named, which may be a label or a wrapper. */
  namedId: number;
}

/** A value for a field. */
export interface Entry {
  value: string;
  /** It is compared exactly, and never shown. */
  isSecret?: boolean;
  /** For a drop-down: an option's value does not count. */
  isLabel?: boolean;
}

/** What came of setting a field, once the page has settled. */
export interface ReadBack {
  /** Why it does not hold what was asked. */
  problem?: Wording;
  /** What the agent should know although it does. */
  remark?: Wording;
}

export const NOT_READ_BACK: ReadBack = {
  remark: text`left the page as it was filled, so it could not be read back.`,
};

export type ReadsBack = () => Promise<ReadBack>;

/** What setting a field has run, as code, and how to check it. */
export interface Written {
  code: string[];
  readBack: ReadsBack;
}

export function written({ code }: PageElement, method: string, readBack: ReadsBack): Written {
  return { code: [`await page.${code}.${method};`], readBack };
}

/** A widget's late timers would reopen its list, or take the focus back from the next field. */
export const UNTIL_AT_REST = { boundMs: 5_000, loadBoundMs: 5_000, expectsEffect: false };

export async function fieldOf({ tab }: TabCall, element: PageElement): Promise<Field> {
  const field = await tab.looks.inspector.call(element.frame, 'factsOfField', idOf(element));
  if (!field) throw obstacleError(element, { kind: 'gone' });
  return { ...element, ...field, ref: element.ref, namedId: element.id };
}

export async function fieldAt(call: TabCall, target: Target): Promise<Field> {
  return fieldOf(call, await elementOf(call, target));
}

/** The control as it is now. A page may have drawn it anew, or have left altogether. */
export async function currentField(call: TabCall, control: Field): Promise<Field | undefined> {
  const { inspector } = call.tab.looks;
  const { frame } = control;
  if (frame.isDetached()) return undefined;
  const same = await inspector.call(frame, 'factsOfField', idOf(control));
  if (same) return { ...control, ...same, ref: control.ref };

  const [twin, ...others] = await inspector.identify(call.tab.page.locator(control.selector));
  const isRedrawn =
    twin?.document === control.document && twin.name === control.name && !others.length;
  return isRedrawn ? fieldOf(call, { ...control, ...twin }) : undefined;
}

export function shownValue(value: string): Wording {
  return value ? quoted(value, { maxChars: 200 }) : text`nothing`;
}

/** Adds a field's verdict to an outcome. */
export function withVerdict(
  outcome: StockOutcome,
  control: Field,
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
  control: Field,
  readBack: ReadsBack | undefined,
): ActionOutcome {
  if (!readBack) return outcome;
  const check = async (): Promise<StockOutcome> => withVerdict(outcome, control, await readBack());
  return { ...outcome, check };
}
