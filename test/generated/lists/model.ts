/** A list's rows, and the ways in which a page may show them. The first choice of each is the simplest. */
import fc from 'fast-check';

const oneOf = <const T extends unknown[]>(...values: T) => fc.constantFrom<T[number]>(...values);
const sometimes = oneOf(false, false, false, true);

const CHOICES = {
  count: fc.integer({ min: 1, max: 64 }),
  partSize: fc.integer({ min: 8, max: 25 }),
  language: oneOf('en', 'zh'),
  markup: oneOf('table', 'table', 'aria', 'split', 'shadow', 'items'),
  /** How later rows come: by a pager in the page, by links, by a button, by scrolling to the end, or to their place. */
  paging: oneOf('none', 'pages', 'pages', 'links', 'button', 'feed', 'blocks'),
  /** How a list that draws only the rows in view places them. */
  virtual: oneOf('no', 'no', 'no', 'no', 'offsets', 'padding', 'recycled'),
  overscan: fc.integer({ min: 0, max: 3 }),
  scroller: oneOf('page', 'pane'),
  hasIndexes: fc.boolean(),
  heights: oneOf('even', 'even', 'varied', 'tall'),
  isMerged: sometimes,
  isGrouped: sometimes,
  alike: oneOf('no', 'no', 'no', 'pairs', 'runs', 'all'),
  ticking: oneOf('no', 'no', 'no', 'age', 'price'),
  hasPageSums: sometimes,
  hasFilterRow: sometimes,
  secondTable: oneOf('no', 'no', 'before', 'after'),
  /** Requests of the page's own, which have nothing to do with the rows. */
  noise: oneOf('no', 'no', 'no', 'no', 'poll', 'failing tracker'),
  total: oneOf('none', 'none', 'count', 'range'),
  showsPageNumber: fc.boolean(),
  lastPage: oneOf('disabled', 'disabled', 'gone', 'gone', 'aria', 'class', 'greyed', 'enabled'),
  transport: oneOf('fetch', 'fetch', 'xhr', 'timer', 'worker'),
  delayMs: oneOf(0, 0, 30, 30, 150, 400),
  /** One load takes this long instead. */
  lateMs: oneOf(0, 0, 0, 0, 0, 0, 1300, 1300, 2600, 5600),
  whileLoading: oneOf('old rows', 'no rows', 'text row', 'skeleton', 'spinner'),
  pagerMovesFirst: fc.boolean(),
  disablesWhileLoading: fc.boolean(),
  fault: fc.oneof(
    { weight: 3, arbitrary: oneOf('none') },
    { weight: 1, arbitrary: oneOf('500', '401', 'dropped', 'sign-in', 'error body', 'silence') },
    { weight: 1, arbitrary: oneOf('inserted', 'removed', 'sorted', 'skipped') },
  ),
  /** Which load is late or meets the fault, counted round the loads that there are. */
  troubledLoad: fc.nat(5),
  afterFailure: oneOf('nothing', 'message', 'empty', 'goes on', 'retry'),
  /** A run of page numbers, by how it marks the current one. */
  pageLinks: oneOf('no', 'no', 'plain text', 'class', 'colour'),
  /** A control that stays enabled leads from the last page to the first. */
  wrapsRound: fc.boolean(),
  /** The pager has only its numbers and is read with `--all`, or the read begins on the second page. */
  trap: oneOf('no', 'no', 'no', 'no', 'no next', 'midway'),
};

export type ListModel = {
  [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name] extends fc.Arbitrary<infer T> ? T : never;
};

export const CHANGES = ['inserted', 'removed', 'sorted'];
const FAILURES = ['500', '401', 'dropped', 'sign-in', 'error body', 'silence'];

export const partCountOf = ({ count, partSize, paging }: ListModel) =>
  paging === 'none' ? 1 : Math.ceil(count / partSize);

/** Drops the combinations that cannot be drawn. */
function drawable(drawn: ListModel): ListModel {
  const model = { ...drawn };
  if (model.paging === 'blocks' && model.virtual === 'no') model.virtual = 'offsets';
  const isNative = /table|split|shadow/.test(model.markup);
  if (model.virtual !== 'no' && isNative) model.virtual = 'padding';
  if (model.virtual !== 'no' || !isNative) model.isMerged = false;
  if (model.paging === 'blocks' || model.isMerged) model.isGrouped = false;
  if (model.markup === 'items') model.hasFilterRow = model.hasIndexes = false;
  if (!/pages|links/.test(model.paging) || !isNative) model.hasPageSums = false;

  const loads = partCountOf(model) - 1;
  const changesOnScroll = model.virtual !== 'no' && model.paging === 'none';
  if (!loads && !(changesOnScroll && CHANGES.includes(model.fault))) model.fault = 'none';
  if (FAILURES.includes(model.fault) && /timer|worker/.test(model.transport))
    model.transport = 'fetch';
  if (model.fault === 'skipped' && model.paging === 'blocks') model.fault = 'none';
  const hasPages = /pages|links/.test(model.paging) && loads > 0;
  if (!hasPages) model.pageLinks = 'no';
  if (!hasPages || model.fault !== 'none') model.trap = 'no';
  model.wrapsRound &&= hasPages && model.lastPage === 'enabled' && model.alike === 'no';
  model.troubledLoad = 1 + (model.troubledLoad % Math.max(loads, 1));
  return model;
}

/** Adds a sign where nobody could otherwise know the truth, however careful. */
function knowable(drawn: ListModel): ListModel {
  const model = { ...drawn };
  const losesRowsUnseen =
    model.fault === 'removed' ||
    model.fault === 'skipped' ||
    (model.fault === 'inserted' && model.alike !== 'no');
  if (losesRowsUnseen && model.total === 'none') model.total = 'count';
  if (model.fault === 'sorted') model.alike = 'no';
  if (model.fault === 'error body' && model.total === 'none') model.afterFailure = 'message';
  // Rows that come by a worker, or after a silence, give the browser no sign that they are on their way.
  const isUnannounced = model.transport === 'worker' && /old rows|no rows/.test(model.whileLoading);
  if (model.paging === 'feed' && isUnannounced && model.total === 'none')
    model.whileLoading = 'spinner';
  // A page of rows that all look alike is known from the one before only by its number.
  if (model.alike === 'all' || model.alike === 'runs') model.showsPageNumber = true;
  // Of two numbers in different colours, either may be the current one.
  const isUnclear = model.pageLinks === 'colour' && partCountOf(model) === 2;
  if (model.trap !== 'no' && (model.pageLinks === 'no' || isUnclear))
    model.pageLinks = 'plain text';
  return model;
}

export const listModels = fc.record(CHOICES, { noNullPrototype: true }).map(drawable).map(knowable);

export const hasControl = ({ paging, trap }: ListModel) =>
  /pages|links|button/.test(paging) && trap !== 'no next';

/** Nothing goes wrong for good, and the page shows in some way where the list ends. */
export function isSound(model: ListModel) {
  const recovers =
    model.afterFailure === 'retry' && /500|dropped/.test(model.fault) && model.paging !== 'links';
  const showsPageNumber = model.showsPageNumber && model.paging !== 'button';
  const showsEnd =
    !hasControl(model) || model.lastPage !== 'enabled' || model.total !== 'none' || showsPageNumber;
  return (model.fault === 'none' || recovers) && showsEnd && model.trap === 'no';
}

export interface Item {
  cells: string[];
  group: string;
  height: number;
}

function itemOf({ alike, heights, language }: ListModel, place: number): Item {
  const number = {
    no: place,
    pairs: place % 7 === 1 ? place - 1 : place,
    runs: Math.floor(place / 11),
    all: 0,
  }[alike];
  const [region, customer, group] =
    language === 'zh' ? ['华东', '客户', '分组'] : ['Region-', 'Customer-', 'Group-'];
  const varied = 28 + ((place * 37) % 60);
  return {
    cells: [
      region + Math.floor(number / 5),
      `SO-${1001 + number}`,
      customer + (number % 9),
      String(10 + ((number * 13) % 90)),
    ],
    group: group + Math.floor(place / 6),
    height: { even: 32, varied, tall: place % 17 === 5 ? 760 : varied }[heights],
  };
}

/** The list's items before and after its change, if it has one. */
export function versionsOf(model: ListModel): [Item[], Item[]] {
  const before = Array.from({ length: model.count }, (_, place) => itemOf(model, place));
  const arrivals = [500, 501, 502].slice(model.count % 3).map((place) => itemOf(model, place));
  if (model.fault === 'inserted') return [before, [...arrivals, ...before]];
  if (model.fault === 'removed') return [before, before.slice(1)];
  return [before, model.fault === 'sorted' ? [...before].reverse() : before];
}

export const WORDS = {
  en: {
    headings: ['Region', 'Order', 'Customer', 'Amount', 'Latest'],
    title: 'Orders',
    otherTitle: 'Overdue',
    next: 'Next',
    more: 'Load more',
    loading: 'Loading…',
    empty: 'No data',
    failure: 'Something went wrong',
    sum: 'Total',
    age: '{0} seconds ago',
    count: '{2} orders',
    range: 'Showing {0} to {1} of {2} entries',
    page: 'Page {0} of {1}',
  },
  zh: {
    headings: ['地区', '单号', '客户', '金额', '最新'],
    title: '订单',
    otherTitle: '逾期',
    next: '下一页',
    more: '加载更多',
    loading: '加载中...',
    empty: '暂无数据',
    failure: '系统繁忙，请稍后再试',
    sum: '本页合计',
    age: '{0}秒前',
    count: '共 {2} 条',
    range: '第 {0}-{1} 条/总共 {2} 条',
    page: '第 {0} / {1} 页',
  },
};
