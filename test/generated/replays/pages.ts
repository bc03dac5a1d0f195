/** Draws a model's list and its edit form. */
import { escape } from 'es-toolkit';
import { type Item, type ReplayModel, WORDS } from './model';

const STYLE = `.card, li { display: flex; gap: 12px; margin: 6px } .icon-send { display: block; width: 16px; height: 16px; background: #38c; cursor: pointer }
  dialog { padding: 20px }`;

/** It runs in the page. */
const SCRIPT = `
function say(words) {
  if (!words) return;
  const region = model.message === 'toast' ? document.body.appendChild(document.createElement('div')) : answer;
  if (model.message === 'toast') region.role = 'alert';
  region.innerHTML = model.message === 'markup' ? words.with(1, '<b>' + words[1] + '</b>').join(' ') : words.join(' ');
}
async function send(ids, note = '') {
  if (sendsNothing) return say(refusal);
  const response = await fetch('change', { method: 'POST', body: new URLSearchParams({ ids, note }) });
  const words = await response.json();
  if (model.isLate) await new Promise((resolve) => setTimeout(resolve, 1200));
  say(words);
}
function ask(ids) {
  if (model.question === 'native' && !confirm(question)) return;
  if (model.question !== 'drawn') return send(ids);
  yes.onclick = () => (asking.close(), send(ids));
  asking.showModal();
}
const ticked = () => [...document.querySelectorAll(':checked')].map(({ value }) => value);`;

function controlOf({ task, language }: ReplayModel, { id }: Item) {
  const { act, edit, headings } = WORDS[language];
  return {
    button: `<button class=act onclick="ask(${id})">${act}</button>`,
    link: `<a class=act href=# onclick="ask(${id}); return false">${act}</a>`,
    icon: `<i class="icon-send act" onclick="ask(${id})"></i>`,
    checkbox: `<input class=act type=checkbox value=${id}>`,
    field: `<input class=act aria-label=${headings.note} onkeydown="event.key === 'Enter' && send(${id}, value)">`,
    form: `<a class=act href="edit/${id}">${edit}</a>`,
    popup: `<a class=act href="edit/${id}" target=_blank rel=opener>${edit}</a>`,
  }[task];
}

function listOf(model: ReplayModel, items: Item[]) {
  const { headings } = WORDS[model.language];
  const columns = (cells: Record<keyof typeof headings, string>) => [
    ...(model.hasNumbers ? [cells.number] : []),
    ...(model.status === 'none' ? [] : [cells.status]),
    cells.name,
    cells.amount,
    cells.note,
  ];
  const rows = items.map((item, index) =>
    columns({
      ...item,
      name: escape(item.name),
      number: `${index + 1}`,
      note: controlOf(model, item),
    }),
  );
  const wrapped = (tag: string, cells: string[]) =>
    cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('');
  const each = (tag: string, kind: string, cellTag: string) =>
    rows
      .map((cells) => `<${tag} class="${kind} record">${wrapped(cellTag, cells)}</${tag}>`)
      .join('');
  if (model.markup === 'cards') return `<div>${each('div', 'card', 'div')}</div>`;
  if (model.markup === 'items') return `<ul>${each('li', 'item', 'span')}</ul>`;
  const head =
    model.markup === 'table' ? `<thead><tr>${wrapped('th', columns(headings))}</thead>` : '';
  return `<table>${head}<tbody>${each('tr', 'line', 'td')}</table>`;
}

export function messageHtml({ message }: ReplayModel, words: string[] = []) {
  const shown = message === 'markup' && words.length ? words.with(1, `<b>${words[1]}</b>`) : words;
  const role = { status: 'role=status', toast: 'role=alert' }[message as string] ?? '';
  return `<p id=answer ${role}>${shown.join(' ')}</p>`;
}

export function listPage(
  model: ReplayModel,
  items: Item[],
  sendsNothing: boolean,
  flash?: string[],
) {
  const { act, yes, question, refused } = WORDS[model.language];
  const data = { model, sendsNothing, question, refusal: [refused[0], '7', refused[1]] };
  const bulk =
    model.task === 'checkbox' ? `<p><button onclick="ask(ticked())">${act}</button>` : '';
  return `<!doctype html><title>List</title><style>${STYLE}</style><h1>List</h1>${bulk}${listOf(model, items)}
    ${messageHtml(model, flash)}<dialog id=asking><p>${question}</p><button id=yes>${yes}</button></dialog>
    <script>Object.assign(window, ${JSON.stringify(data)});${SCRIPT}</script>`;
}

export function formPage(model: ReplayModel, id: string, sendsNothing: boolean, flash?: string[]) {
  const { headings, save } = WORDS[model.language];
  return `<!doctype html><title>Form</title>${messageHtml(model, flash)}
    <form method=post onsubmit="return ${!sendsNothing}"><input type=hidden name=ids value=${id}>
    <label>${headings.note} <input name=note></label><button>${save}</button></form>`;
}
