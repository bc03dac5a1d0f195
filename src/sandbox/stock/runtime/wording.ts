/**
 * Patterns for stock's own words around page text, which are never masked even if a secret matches
 * one.
 */
import escapeRegExp from 'escape-string-regexp';

const ROLES =
  'alert alertdialog application article banner blockquote button caption cell checkbox code ' +
  'columnheader combobox complementary contentinfo definition deletion dialog document emphasis ' +
  'feed figure form generic grid gridcell group heading iframe img insertion link list listbox ' +
  'listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio ' +
  'meter navigation note option paragraph progressbar radio radiogroup region row rowgroup ' +
  'rowheader scrollbar search searchbox separator slider spinbutton status strong subscript ' +
  'superscript switch tab table tablist tabpanel term text textbox time timer toolbar tooltip ' +
  'tree treegrid treeitem /url /placeholder';
const ROLE = `(?:${ROLES.replaceAll(' ', '|')})\\b`;
const STATE =
  '\\[(?:active|checked|disabled|expanded|invalid|pressed|selected|cursor=pointer|level=\\d|box=[\\d,.-]+)\\]';

export const SNAPSHOT_SYNTAX = new RegExp(`^ *- '?${ROLE}|${STATE}`, 'gm');

const LABELS = [
  '^- (?:Page URL|Page Title|Page status|HTTP status|Console|New console entries):',
  '^- Download(?:ing|ed) file',
  '^- \\[(?:Snapshot|Screenshot of \\w+|Storage state)\\]',
  'dialog with message|can be handled by [\\w -]+$',
  '^\\w*Error:|^Total messages:',
  `await page|getBy[A-Z]\\w+\\((?:'${ROLE}')?|(?<=\\))\\.\\w+\\(`,
];
const AUTOMATIC_FILE_NAME = '/[a-z-]+-\\d{4}-[\\dTZ-]+\\.\\w+';

/** Matches stock's own words in a result, including the paths of `folders`. */
export function stockWords(folders: string[]): RegExp {
  const paths = folders.map((folder) => `${escapeRegExp(folder)}(?:${AUTOMATIC_FILE_NAME})?`);
  return new RegExp([SNAPSHOT_SYNTAX.source, ...LABELS, ...paths].join('|'), 'gm');
}

export function isRef(target: string): boolean {
  return /^(f\d+)?e\d+$/.test(target);
}

/** The frame steps at the start of a locator's code, with the trailing dot. */
export function framePathOf(locatorCode: string): string {
  return /^.*\.contentFrame\(\)\./s.exec(locatorCode)?.[0] ?? '';
}

/** The first paragraph of `console`'s result. */
export function consoleTotals(result: string): string {
  return result.split('\n\n')[0].trimEnd();
}

/** Cuts the result of `requests` down to the last `limit` entries. */
export function latestRequests(result: string, limit: number): string {
  const lines = result.split('\n');
  const surplus = lines.filter((line) => /^\d+\. \[/.test(line)).length - limit;
  if (surplus <= 0) return result;
  const notice = `(${surplus} earlier requests left out. Raise --limit to see them.)`;
  return [notice, ...lines.slice(surplus)].join('\n');
}
