/** Tells data rows from placeholders, messages and totals. */

import type { DrawnRow } from '../../../in-page/protocol/rows';

const MAX_MESSAGE_CHARS = 40;
const LOADING =
  /^((still )?loading( \w+){0,2}|please wait|(正在|努力|拼命|数据)*(加载|載入|读取)(数据|更多)?中([,，]?请稍[候后等])?|正在(努力)?(加载|載入|读取).{0,8}|请稍[候后等])\W*$/i;
const ELLIPSIS = /(…|\.{3})$/;
const OFFERS_MORE =
  /^((load|show|see|view) )?more( \w+)?\W*$|^(点击|上拉|下拉)?(加载|查看|显示)?更多\W*$/i;
const SAYS_END =
  /^(no (more|data|rows|records|results|items|matching)\b.{0,30}|end of .{1,20}|暂无.{0,6}|没有.{0,8}|无数据|已?加载(完|全部).{0,4}|.{0,4}到底[了啦])\W*$/i;
const SUM = /^((sub|page |grand )?totals?|sum|(本页|当页|当前页)?(合计|小计|总计|汇总))\s*[:：]?$/i;
const LOAD_FAILURE =
  /(could ?n.t|could not|failed to|unable to|cannot|error) (load|fetch)|load(ing)? (failed|error)|(加载|获取数据|请求)(失败|出错|异常)/i;
const ANY_FAILURE =
  /\b(error|failed|failure|went wrong|try again|retry|too many requests|timed out|expired|unauthori[sz]ed)\b|失败|错误|异常|繁忙|频繁|超时|过期|失效|重试|稍后再试|重新登录/i;

export function saysLoading(line: string): boolean {
  return LOADING.test(line);
}

export function saysLoadFailed(line: string): boolean {
  return LOAD_FAILURE.test(line);
}

/**
 * These words may also be a filter's name or a row's status, so use this only on text that has just
 * appeared.
 */
export function mayReportFailure(line: string): boolean {
  return saysLoadFailed(line) || ANY_FAILURE.test(line);
}

export function textsOf({ cells }: DrawnRow): string[] {
  return cells.map(({ text }) => text).filter(Boolean);
}

/** A list item with only an image is not blank. */
export function isBlank(row: DrawnRow): boolean {
  const hasPicture = row.nodes?.some(({ role }) => role === 'img');
  return !hasPicture && textsOf(row).every((text) => /^[\s.…\-–—]*$/.test(text));
}

/**
 * A single cell that spans the table, or a list item unlike its siblings. Usually a group title or
 * a message.
 */
export function isWide({ cells, isUnlike }: DrawnRow): boolean {
  return cells.length === 1 && (isUnlike === true || (cells[0].columnSpan ?? 1) > 1);
}

export function hasSeveralTexts(row: DrawnRow): boolean {
  return new Set(textsOf(row)).size > 1;
}

export function isPlaceholder(row: DrawnRow): boolean {
  if (row.isSkeleton) return true;
  const texts = textsOf(row);
  // Beside other cells, "Loading" with no ellipsis may be data, such as a truck's status.
  if (hasSeveralTexts(row)) return texts.some((text) => saysLoading(text) && ELLIPSIS.test(text));
  const [text = ''] = texts;
  const trailsOff = text.length < MAX_MESSAGE_CHARS && ELLIPSIS.test(text) && !offersMore(row);
  return saysLoading(text) || (isWide(row) && trailsOff);
}

function messageIn(row: DrawnRow): string {
  const texts = textsOf(row);
  return texts.length === 1 && row.cells.length === 1 ? texts[0] : '';
}

export function offersMore(row: DrawnRow): boolean {
  return OFFERS_MORE.test(messageIn(row));
}

export function reportsFailure(row: DrawnRow): boolean {
  const message = messageIn(row);
  return message.length < MAX_MESSAGE_CHARS && saysLoadFailed(message);
}

/** A row such as "No more data", "Load more" or "Failed to load". */
export function isMessage(row: DrawnRow): boolean {
  const saysEnd = (isWide(row) || row.nodes !== undefined) && SAYS_END.test(messageIn(row));
  return saysEnd || offersMore(row) || reportsFailure(row);
}

export function isSum(row: DrawnRow): boolean {
  return row.cells.length > 1 && SUM.test(textsOf(row)[0] ?? '');
}

/** A row that counts towards a stated total, unlike a group title or a subtotal. */
export function isRecord(row: DrawnRow): boolean {
  return !isWide(row) && !isSum(row) && !isBlank(row);
}
