/** Chooses the cell texts by which a replay finds a row again. No I/O. */
import { sortBy, uniq } from 'es-toolkit';
import { type Row, type Rows, rowsWith } from '../../actions/targets/rows/row';
import { keyTextsOf } from '../../actions/targets/rows/row-key';
import { fold } from '../../in-page/protocol/words';

const KEY_HEADING = /\b(id|no|number|code|ref(erence)?|name|title)\b|#|[号號码碼]|名|标题|標題/i;
const SUBJECT_HEADING =
  /^(customer|client|supplier|vendor|company|user|employee|product|item|e-?mail|subject|客[户戶]|供[应應]商|公司|用[户戶]|[员員]工|[商产產]品|物料|[邮郵]箱|主[题題])$/i;
const STATUS_HEADING = /\b(status|state|stage)\b|状态|狀態|阶段|階段/i;
const STATUS_TEXT =
  /^(new|open|closed|draft|pending|(in)?active|(en|dis)abled|approved|rejected|(un)?paid|overdue|done|completed|cancell?ed|failed|[待已未]\p{sc=Han}{1,3}|\p{sc=Han}{2}中|草稿|正常|[启啟停禁]用)$/iu;
/** An amount, a date or a count. It may change, and another record may have it tomorrow. */
const QUANTITY = /^[^\p{L}]*\p{L}{0,3}$/u;
const LONG_NUMBER = /^#?\d{4,}$/;
/** In a shorter list, a column's texts may all differ by chance. */
const MIN_ROWS_TO_TRUST = 5;

interface Candidate {
  text: string;
  column: number;
  heading: string;
  /** No two rows have the same text in this column. */
  isDistinct: boolean;
  /** The list has several rows, and all have this text, as with a button's label. */
  isEverywhere: boolean;
}

function isName({ text, heading }: Candidate): boolean {
  if (STATUS_HEADING.test(heading)) return false;
  if (KEY_HEADING.test(heading) || SUBJECT_HEADING.test(heading)) return true;
  if (STATUS_TEXT.test(text)) return false;
  return LONG_NUMBER.test(text) || !/\d/.test(text) || !QUANTITY.test(text);
}

/** 0 if the heading says that the column identifies a record, 1 if it names its subject, else 2. */
function rankOfHeading({ heading }: Candidate): number {
  if (KEY_HEADING.test(heading)) return 0;
  return SUBJECT_HEADING.test(heading) ? 1 : 2;
}

export function recordsOf({ rows }: Rows): Row[] {
  return rows.filter(({ position }) => position);
}

function candidatesOf(list: Rows, row: Row): Candidate[] {
  const usable = keyTextsOf(row);
  const records = recordsOf(list);
  return row.texts.map(fold).flatMap((text, column) => {
    if (!usable.includes(text)) return [];
    const texts = records.map((each) => each.texts[column]).filter(Boolean);
    const distinctCount = new Set(texts).size;
    return {
      text,
      column,
      heading: list.headings[column]?.join(' ').trim() ?? '',
      isDistinct: distinctCount === texts.length,
      isEverywhere: distinctCount === 1 && texts.length > 1 && texts.length === records.length,
    };
  });
}

/** The columns in which the row has a name or a code, and no status, amount or date. */
export function namingColumnsOf(list: Rows, row: Row): number[] {
  return candidatesOf(list, row)
    .filter((each) => isName(each) && (each.isDistinct || rankOfHeading(each) < 2))
    .map(({ column }) => column);
}

/** Whether the row shows nothing but numbers, as a new line of a form does. */
export function hasNoName(list: Rows, row: Row): boolean {
  return !candidatesOf(list, row).some(isName);
}

/**
 * The row's name, plus another text if a second row has that name too. Where neither a heading nor
 * a long list shows which text is the name, the key has every text that could be. A replay may then
 * find no row, but it does not find the wrong one.
 *
 * `control` is the label of the control that the step uses. `usedColumn` is its column, whose text
 * may be about to change.
 */
export function rowKeyOf(
  list: Rows,
  row: Row,
  { usedColumn, control }: { usedColumn?: number; control: string },
): string[] | undefined {
  // A link in one of the first two columns is usually the record's name.
  const isControl = ({ text, column }: Candidate): boolean =>
    column === usedColumn && (text !== control || column > 1);
  const candidates = sortBy(candidatesOf(list, row), [
    (candidate) => Number(!(candidate.isDistinct && rankOfHeading(candidate) === 0)),
    rankOfHeading,
    ({ isDistinct }) => Number(!isDistinct),
    (candidate) => Number(isControl(candidate)),
  ]);
  const [best, ...others] = candidates.filter(isName);
  if (!best) return undefined;
  const isSure =
    rankOfHeading(best) < 2 || (best.isDistinct && recordsOf(list).length >= MIN_ROWS_TO_TRUST);
  const rivals = isSure ? [] : others.filter((each) => !each.isEverywhere && !isControl(each));
  const key = uniq([best, ...rivals].map(({ text }) => text));
  const isUnique = (texts: string[]): boolean =>
    rowsWith(
      list.rows,
      texts.map((text) => ({ name: text, partial: false })),
    ).length === 1;
  return [key, ...candidates.map(({ text }) => [...key, text])].find(isUnique);
}
