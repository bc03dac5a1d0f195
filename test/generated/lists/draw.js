// Runs in the generated page, and draws `view` as the model says. load.js changes `view`.

const { model, words, style } = window.generated;

/** An entry is `{ cells, height }`, `{ wide }` for one cell across the row, or `{ isSkeleton }`. */
export const view = { entries: [], firstIndex: 0, sum: '', onDrawn() {} };
const isNative = /table|split|shadow/.test(model.markup);
const startedAt = Date.now();
export const say = (template, ...values) => template.replace(/\{(\d)\}/g, (_, at) => values[at]);
const heightOf = (entry) => entry.height ?? 32;
const heightOfAll = (entries) => entries.reduce((sum, entry) => sum + heightOf(entry), 0);

function latestOf(place) {
  const elapsed = Date.now() - startedAt;
  if (model.ticking === 'age') return say(words.age, 2 + place + Math.floor(elapsed / 300));
  return model.ticking === 'price' ? (10 + ((place * 7 + elapsed / 37) % 80)).toFixed(2) : '-';
}

function cellHtml(content, attributes = '') {
  if (model.markup === 'items') return `<span ${attributes}>${content}</span> `;
  if (!isNative) return `<div role=gridcell ${attributes}>${content}</div>`;
  const isHosted = model.markup === 'shadow' && !/[<]|data-place/.test(content + attributes);
  return `<td ${attributes}>${isHosted ? `<x-text words="${content}"></x-text>` : content}</td>`;
}

function cellsHtml(entry, place) {
  if (entry.wide) {
    if (isNative && entry.isHeading) return `<th colspan=5>${entry.wide}</th>`;
    return cellHtml(entry.wide, isNative ? 'colspan=5' : 'aria-colspan=5');
  }
  if (entry.isSkeleton) return cellHtml('<span class=bar></span>').repeat(5);
  if (entry.isBlank) return cellHtml('').repeat(5);
  const cells = entry.cells.map((cell) => cellHtml(cell));
  if (model.isMerged) {
    const isOfRegion = (other) => other?.cells?.[0] === entry.cells[0];
    const span = [...view.entries.slice(place), undefined].findIndex((other) => !isOfRegion(other));
    cells[0] = isOfRegion(view.entries[place - 1])
      ? ''
      : cellHtml(entry.cells[0], `rowspan=${span}`);
  }
  return cells.join('') + cellHtml(latestOf(place), `data-place=${place}`);
}

function rowHtml(place, position = '') {
  const entry = view.entries[place];
  const tag = isNative ? 'tr' : 'div';
  const role = model.markup === 'aria' ? 'role=row' : '';
  const index = model.hasIndexes ? `aria-rowindex=${view.firstIndex + place + 3}` : '';
  return `<${tag} ${role} ${index} style="height:${heightOf(entry)}px;${position}">${cellsHtml(entry, place)}</${tag}>`;
}

function frameHtml() {
  const pane = model.scroller === 'pane' ? 'class=pane' : '';
  const across = (cell) => words.headings.map(cell).join('');
  const anchoring = model.virtual === 'no' ? '' : 'style="overflow-anchor:none"';
  const inPane = (html) => `<div id=pane ${pane} ${anchoring}>${html}<div id=below></div></div>`;
  if (model.markup === 'items') return inPane('<div id=rows></div>');
  if (model.markup === 'aria') {
    const filters = `<div role=row>${across(() => '<div role=gridcell><input></div>')}</div>`;
    const head = `<div role=row>${across((name) => `<div role=columnheader>${name}</div>`)}</div>`;
    return `<div role=grid>${head}${model.hasFilterRow ? filters : ''}${inPane('<div id=rows role=rowgroup></div>')}</div>`;
  }
  const filters = `<tr>${across(() => '<td><input placeholder=Filter>')}`;
  const head = `<thead><tr>${across((name) => `<th>${name}`)}${model.hasFilterRow ? filters : ''}</thead>`;
  if (model.markup !== 'split')
    return inPane(`<table>${head}<tbody id=rows></tbody><tfoot id=sums></tfoot></table>`);
  const columns = `<colgroup>${across(() => '<col width=150>')}</colgroup>`;
  return `<div><table>${head}</table></div>${inPane(`<table>${columns}<tbody id=rows></tbody></table>`)}<div><table><tbody id=sums></tbody></table></div>`;
}

function otherTableHtml() {
  const rows = [1, 2, 3].map((n) => `<tr><td>X<td>OD-${n}<td>Y<td>${n}<td>-`).join('');
  const head = words.headings.map((name) => `<th>${name}`).join('');
  return `<h2>${words.otherTitle}</h2><table><thead><tr>${head}<tbody>${rows}</table><p>${say(words.count, 1, 3, 3)}</p>`;
}

customElements.define(
  'x-text',
  class extends HTMLElement {
    connectedCallback() {
      if (!this.shadowRoot) this.attachShadow({ mode: 'open' }).append(this.getAttribute('words'));
    }
  },
);

document.querySelector('main').innerHTML =
  `${model.secondTable === 'before' ? otherTableHtml() : ''}
  <h2>${words.title}</h2><div id=list></div><div><span id=total></span> <span id=number></span> <span id=links></span> <span id=control></span></div>
  ${model.secondTable === 'after' ? otherTableHtml() : ''}<div id=message style="position:fixed;top:0;right:0;color:red"></div>`;
const list = document.getElementById('list');
const root = model.markup === 'shadow' ? list.attachShadow({ mode: 'open' }) : list;
root.innerHTML = (root === list ? '' : `<style>${style}</style>`) + frameHtml();
export const [pane, rows, sums, below] = ['pane', 'rows', 'sums', 'below'].map((id) =>
  root.querySelector(`#${id}`),
);

function viewport() {
  return model.scroller === 'pane' ? pane.getBoundingClientRect() : { top: 0, bottom: innerHeight };
}

export function isAtEnd() {
  return below.getBoundingClientRect().top < viewport().bottom + 40;
}

function placesInView() {
  const { top, bottom } = viewport();
  let edge = rows.getBoundingClientRect().top;
  const edges = view.entries.map((entry) => (edge += heightOf(entry)));
  const count = (limit) => edges.filter((each) => each <= limit).length;
  const last = Math.min(count(bottom) + model.overscan, edges.length - 1);
  const first = Math.max(0, Math.min(count(top) - model.overscan, last));
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function drawVirtual(places) {
  const above = (place) => heightOfAll(view.entries.slice(0, place));
  const whole = heightOfAll(view.entries);
  if (model.virtual === 'padding') {
    const spacer = (height) =>
      isNative
        ? `<tr><td colspan=5 style="height:${height}px"></td></tr>`
        : `<div style="height:${height}px"></div>`;
    const after = whole - above((places.at(-1) ?? -1) + 1);
    rows.innerHTML =
      spacer(above(places[0] ?? 0)) +
      places.map((place) => rowHtml(place)).join('') +
      spacer(after);
    return;
  }
  rows.style.cssText = `position:relative;height:${whole}px`;
  const inDomOrder =
    model.virtual === 'recycled'
      ? places.toSorted((a, b) => (a % places.length) - (b % places.length))
      : places;
  rows.innerHTML = inDomOrder
    .map((place) =>
      rowHtml(place, `position:absolute;top:0;transform:translateY(${above(place)}px)`),
    )
    .join('');
}

export function draw() {
  const places = model.virtual === 'no' ? [...view.entries.keys()] : placesInView();
  if (model.virtual === 'no') rows.innerHTML = places.map((place) => rowHtml(place)).join('');
  else drawVirtual(places);
  if (model.hasPageSums) sums.innerHTML = `<tr><td>${words.sum}<td><td><td>${view.sum}<td>`;
  view.onDrawn(places);
}

function pageLinkHtml(part, current) {
  const link = (attributes) => `<a href="?part=${part}" ${attributes}>${part + 1}</a>`;
  if (part !== current) return link('');
  if (model.pageLinks === 'plain text') return part + 1;
  return link(model.pageLinks === 'class' ? 'class=is-active' : 'style=color:red');
}

export function drawPager({ total, number, links, label, href, isOff }) {
  document.getElementById('links').innerHTML = Array.from({ length: links.count }, (_, part) =>
    pageLinkHtml(part, links.current),
  ).join(' ');
  document.getElementById('total').textContent = total;
  document.getElementById('number').textContent = number;
  const look = isOff ? (isOff === 'loading' ? 'disabled' : model.lastPage) : 'enabled';
  const attributes =
    {
      disabled: 'disabled',
      aria: 'aria-disabled=true',
      class: 'class=is-disabled',
      greyed: 'class=greyed',
    }[look] ?? '';
  const html =
    href && look === 'enabled'
      ? `<a href="${href}">${label}</a>`
      : `<button ${attributes}>${label}</button>`;
  const control = document.getElementById('control');
  const wanted = label && look !== 'gone' ? html : '';
  if (control.dataset.html !== wanted) control.innerHTML = control.dataset.html = wanted;
}

(model.scroller === 'pane' ? pane : window).addEventListener('scroll', () =>
  model.virtual === 'no' ? view.onDrawn([]) : draw(),
);
if (model.ticking !== 'no')
  setInterval(() => {
    for (const cell of rows.querySelectorAll('[data-place]'))
      cell.textContent = latestOf(Number(cell.dataset.place));
  }, 300);
