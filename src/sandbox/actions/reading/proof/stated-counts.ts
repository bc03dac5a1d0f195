/** Reads what a page says about its list: how many rows it has, and which of its pages this is. */

import type { Surroundings } from '../../../in-page/protocol/rows';

const N = String.raw`\d{1,3}(?:[,.]\d{3})+|\d+`;
const TOTAL = String.raw`(?<![\d,.])(?<total>${N})(?![\d+]|[,.]\d)`;
const ROWS = '(?:items?|rows?|records?|results?|entries|entry)';
const ROWS_ZH = '[条條项項个個行笔筆件]';
const patterns = (...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(source, 'i'));

const CERTAIN_TOTALS = patterns(
  String.raw`(?:共|总计|總計)[计計有]?\s*(?:找到|搜索到)?\s*${TOTAL}\s*${ROWS_ZH}`,
  String.raw`总(?:条|记录|行)数\s*[:：]?\s*${TOTAL}`,
  String.raw`\d\s*(?:[-–—~]|to)\s*(?:${N})\s*(?:of|/)\s*${TOTAL}`,
  String.raw`(?:showing|displaying|loaded) (?:${N}) (?:out )?of ${TOTAL}`,
  String.raw`${TOTAL} (?:[a-z]+ )?(?:in all|in total)\b`,
  String.raw`\btotal(?: of)?:? ${TOTAL} ${ROWS}\b`,
  String.raw`\btotal ${ROWS}:? ${TOTAL}`,
  String.raw`\bpage \d+ of \d+\W+${TOTAL} [a-z]+s\b`,
);
/** Excludes counts of what is selected, what is shown so far, or what fits on a page. */
const NOT_PART = String.raw`(?<!(?:showing|shown|displaying|loaded|selected|show|about|over|than|first|last|top|[-–]|to):? )`;
const likelyTotalOf = (nouns: string): RegExp =>
  new RegExp(
    String.raw`${NOT_PART}${TOTAL} ${nouns}\b(?! ?(?:/|per\b|selected|shown|loaded|a page))`,
    'i',
  );
const PAGES = patterns(
  String.raw`\bpage (?<page>\d+) ?(?:of|/) ?(?<pages>${N})`,
  String.raw`第\s*(?<page>\d+)\s*/\s*(?<pages>\d+)\s*[页頁]`,
  String.raw`第\s*(?<page>\d+)\s*[页頁]\W*共\s*(?<pages>\d+)\s*[页頁]`,
  String.raw`共\s*(?<pages>\d+)\s*[页頁]\W*(?:当前)?第\s*(?<page>\d+)\s*[页頁]`,
);
const RANGE = new RegExp(
  String.raw`(?<first>${N})\s*${ROWS_ZH}?\s*(?:[-–—~]|to|[到至]\s*第?)\s*(?:${N})\s*(?:of|${ROWS_ZH}|/)`,
  'i',
);

export interface StatedCounts {
  total?: number;
  /** The wording makes clear that the total is for the whole list. */
  isTotalCertain: boolean;
  page?: number;
  pages?: number;
  /** The number of this page's first row. */
  firstRow?: number;
}

function numberOf(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits.replace(/\D/g, ''));
}

/** `title` is the list's title, which may supply the noun: "Orders" for "25 orders". */
export function statedCountsIn(
  { nearby, currentPage }: Pick<Surroundings, 'nearby' | 'currentPage'>,
  title: string,
): StatedCounts {
  const boxes = nearby.map((lines) => lines.join(' '));
  const nearest = (wanted: RegExp[]): Record<string, string | undefined> =>
    boxes.flatMap((words) => wanted.map((pattern) => pattern.exec(words)?.groups)).find(Boolean) ??
    {};
  const nouns = [ROWS, ...(title.match(/\b[a-z]{2,}s\b/gi) ?? [])].join('|');
  const certain = nearest(CERTAIN_TOTALS).total;
  const { page, pages } = nearest(PAGES);
  return {
    total: numberOf(certain ?? nearest([likelyTotalOf(`(?:${nouns})`)]).total),
    isTotalCertain: certain !== undefined,
    page: numberOf(page) ?? currentPage,
    pages: numberOf(pages),
    firstRow: certain === undefined ? undefined : numberOf(nearest([RANGE]).first),
  };
}
