// Runs in the generated page. It loads the list's parts, and meets the model's delays and faults.
import { below, draw, drawPager, isAtEnd, pane, say, view } from './draw';

const { model, versions, words } = window.generated;
const size = model.paging === 'none' ? Infinity : model.partSize;
const replacesRows = /pages|links/.test(model.paging);
let items = versions[0];
/** The latest part that was loaded, and the entries of all that are shown. */
let part = Number(new URLSearchParams(location.search).get('part') ?? model.trap === 'midway');
let loaded = [];
let isLoading = false;
let hasGivenUp = false;
/** A list that changes between two loads before anybody reads it is simply another list. */
let isBeingRead = false;
for (const type of ['scroll', 'click'])
  for (const target of [window, pane])
    target.addEventListener(type, () => (isBeingRead = true), true);

const lastPart = () => Math.max(0, Math.ceil(items.length / size) - 1);
const startOf = (number) => number && number * size;
const partAfter = (number) => (number < lastPart() ? number + 1 : model.wrapsRound ? 0 : number);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function entriesOf(number) {
  const start = startOf(number);
  const skipped = model.fault === 'skipped' && number === model.troubledLoad ? 2 : 0;
  return items.slice(start + skipped, start + size).flatMap((item, at) => {
    const startsGroup = model.isGrouped && item.group !== items[start + skipped + at - 1]?.group;
    return startsGroup ? [{ wide: item.group, isHeading: true }, item] : [item];
  });
}

function showPager(number, state) {
  const first = replacesRows ? startOf(number) + 1 : 1;
  const last =
    model.paging === 'blocks' ? items.length : Math.min(items.length, startOf(number) + size);
  drawPager({
    total: model.total === 'none' ? '' : say(words[model.total], first, last, items.length),
    number:
      replacesRows && model.showsPageNumber ? say(words.page, number + 1, lastPart() + 1) : '',
    links: { current: number, count: model.pageLinks === 'no' ? 0 : lastPart() + 1 },
    label:
      model.trap !== 'no next' &&
      { pages: words.next, links: words.next, button: words.more }[model.paging],
    href: model.paging === 'links' && `?part=${partAfter(number)}`,
    isOff: state ?? number >= lastPart(),
  });
}

function show(entries) {
  view.entries = entries;
  view.firstIndex = replacesRows && !model.isGrouped ? startOf(part) : 0;
  view.sum = entries.reduce((sum, { cells }) => sum + Number(cells?.[3] ?? 0), 0);
  draw();
}

function ask(number, isRetry) {
  const address = `rows?part=${number}`;
  const headers = isRetry ? { 'x-retry': '1' } : {};
  const delayMs = (number === model.troubledLoad && model.lateMs) || model.delayMs;
  if (model.transport === 'timer') return pause(delayMs).then(() => ({ code: 0 }));
  if (model.transport === 'fetch')
    return fetch(address, { headers }).then((response) => response.json());
  return new Promise((resolve, reject) => {
    if (model.transport === 'worker') {
      const source =
        'onmessage = ({ data }) => setTimeout(() => { postMessage(0); close(); }, data)';
      const worker = new Worker(URL.createObjectURL(new Blob([source])));
      worker.onmessage = () => resolve({ code: 0 });
      return worker.postMessage(delayMs);
    }
    const request = Object.assign(new XMLHttpRequest(), { responseType: 'json' });
    request.onloadend = () => (request.response ? resolve(request.response) : reject());
    request.open('GET', address);
    if (isRetry) request.setRequestHeader('x-retry', '1');
    request.send();
  });
}

/** Resolves to whether the part has come. */
async function fetchPart(number, isRetry = false) {
  const { code } = await ask(number, isRetry).catch(() => ({}));
  if (number >= model.troubledLoad && isBeingRead) items = versions[1];
  if (code === 0) return true;
  if (model.afterFailure === 'retry' && !isRetry)
    return pause(500).then(() => fetchPart(number, true));
  if (model.afterFailure === 'message')
    document.getElementById('message').textContent = words.failure;
  return false;
}

function showLoading() {
  const kept = replacesRows ? [] : loaded;
  if (model.whileLoading === 'spinner') below.innerHTML = '<div class=spinner></div>';
  if (model.whileLoading === 'no rows') show(kept);
  if (model.whileLoading === 'text row') show([...kept, { wide: words.loading }]);
  if (model.whileLoading === 'skeleton') show([...kept, ...Array(3).fill({ isSkeleton: true })]);
}

async function loadNext() {
  if (isLoading || hasGivenUp || partAfter(part) === part) return;
  isLoading = true;
  const wanted = partAfter(part);
  showLoading();
  showPager(
    model.pagerMovesFirst ? wanted : part,
    model.disablesWhileLoading ? 'loading' : undefined,
  );
  const hasCome = await fetchPart(wanted);
  const movesOn = hasCome || /goes on|empty/.test(model.afterFailure);
  if (movesOn) part = wanted;
  if (hasCome) loaded = [...(replacesRows ? [] : loaded), ...entriesOf(part)];
  else if (replacesRows && model.afterFailure === 'empty') loaded = [{ wide: words.empty }];
  hasGivenUp = !movesOn && model.paging === 'feed';
  below.innerHTML = '';
  if (replacesRows && model.overscan % 2) pane.scrollTop = 0;
  isLoading = false;
  showPager(part);
  show(loaded);
}

/** Every row has its place from the start, and a part is loaded when one of its places is drawn. */
function loadInBlocks() {
  const standIn = { 'text row': { wide: words.loading }, skeleton: { isSkeleton: true } }[
    model.whileLoading
  ] ?? { isBlank: true };
  const blocks = new Map([[0, entriesOf(0)]]);
  const showBlocks = () =>
    show(
      items.map(
        ({ height }, place) =>
          blocks.get(Math.floor(place / size))?.[place % size] ?? { ...standIn, height },
      ),
    );
  view.onDrawn = (places) =>
    places.forEach(async (place) => {
      const number = Math.floor(place / size);
      if (blocks.has(number)) return;
      blocks.set(number, undefined);
      if (await fetchPart(number)) blocks.set(number, entriesOf(number));
      showPager(0);
      showBlocks();
    });
  showBlocks();
}

/** A list that needs no loads changes when it has been scrolled halfway. */
function changeHalfway([first]) {
  if (items === versions[1] || !(first > Math.max(0, items.length / 2 - 10))) return;
  items = versions[1];
  showPager(0);
  show(entriesOf(0));
}

if (part >= model.troubledLoad) items = versions[1];
loaded = entriesOf(part);
showPager(part);
if (model.paging === 'feed') view.onDrawn = () => isAtEnd() && void loadNext();
if (model.paging === 'none' && model.fault !== 'none') view.onDrawn = changeHalfway;
if (model.paging === 'blocks') loadInBlocks();
else show(loaded);
document.getElementById('control').addEventListener('click', ({ target }) => {
  if (target.matches('button') && model.paging !== 'links') loadNext();
});

if (model.noise === 'poll') setInterval(() => fetch(`poll?at=${Date.now()}`), 700);
if (model.noise === 'failing tracker') {
  const track = () => fetch('tracker', { method: 'POST' });
  addEventListener('click', track);
  track();
}
