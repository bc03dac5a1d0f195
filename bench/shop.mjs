// The benchmark's site, and its twelve-step task in each tool's own words.
import { setTimeout as sleep } from 'node:timers/promises';

const API_MS = 30;

const APP = `<title>Shop</title><h1>Orders</h1>
<input id=customer aria-label=Customer><select id=product aria-label=Product><option>tea<option>coffee</select>
<label><input id=express type=checkbox> Express</label><button id=add>Add order</button>
<input id=search aria-label=Search><button id=more>Details</button><a id=about href=/about>About</a>
<p id=note role=status></p><ul id=list></ul><p id=details hidden>Ships on Monday</p>
<script>
  add.onclick = async () => {
    await fetch('/api', { method: 'POST' });
    list.insertAdjacentHTML('beforeend', '<li>' + [customer.value, product.value, express.checked].join(' / '));
  };
  let timer;
  search.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => { await fetch('/api'); note.textContent = 'Found ' + search.value; }, 100);
  };
  more.onclick = () => (details.hidden = false);
</script>`;

/** Plain fields, each with its label drawn beside it. The button tells how many hold their own name. */
function form(count) {
  const fields = Array.from(
    { length: count },
    (_, index) => `<div><span>Field ${index}</span> <input id=f${index} name=f${index}></div>`,
  );
  return `<title>Form</title><form id=fields>${fields.join('')}<button id=save>Save</button></form>
<p id=note role=status></p>
<script>
  fields.onsubmit = (event) => {
    event.preventDefault();
    const filled = [...new FormData(fields)].filter(([name, value]) => value === name);
    note.textContent = 'Saved ' + filled.length + ' fields';
  };
</script>`;
}

export async function shop({ pathname, searchParams }) {
  if (pathname === '/api') return sleep(API_MS, 'ok');
  if (pathname === '/app') return APP;
  if (pathname === '/clock')
    return `${APP}<script>setInterval(() => (note.textContent = Date.now()), 16)</script>`;
  if (pathname === '/counter')
    return '<body style="height:100vh" onclick="this.textContent = Number(this.textContent) + 1">0';
  if (pathname === '/form') return form(Number(searchParams.get('n')));
  if (pathname === '/about') return '<title>About</title><h1>About the shop</h1>';
  if (pathname !== '/rows')
    return '<title>Log in</title><form action=/app><input id=user aria-label=User><input id=pass type=password aria-label=Password><button id=login>Log in</button></form>';
  const rows = Array.from(
    { length: Number(searchParams.get('n')) },
    (_, index) =>
      `<tr><td>Order ${index}<td>Customer ${index}<td>${searchParams.has('plain') ? index : `<button id=b${index}>Ship ${index}</button>`}`,
  );
  return `<p id=note role=status style="height:1em"></p><table onclick="note.textContent = 'Done: ' + event.target.textContent">${rows.join('')}</table>`;
}

/** `expect` must be in what the model sees. `late` means that it appears only some time after the action. */
export const task = (url) => [
  { verb: 'goto', args: `${url}/`, expect: 'Log in' },
  { verb: 'fill', args: "'#user' ada" },
  { verb: 'fill', args: "'#pass' secret" },
  { verb: 'click', args: "'#login'", expect: 'Add order', late: true },
  { verb: 'fill', args: "'#customer' Harbour" },
  { verb: 'select', args: "'#product' coffee" },
  { verb: 'check', args: "'#express'" },
  { verb: 'click', args: "'#add'", expect: 'Harbour / coffee / true', late: true },
  { verb: 'fill', args: "'#search' beans", expect: 'Found beans', late: true },
  { verb: 'click', args: "'#more'", expect: 'Ships on Monday' },
  { verb: 'eval', args: "'list.children.length + 41'", expect: '42', inline: true },
  { verb: 'click', args: "'#about'", expect: 'About the shop', late: true },
];

/** Seven steps. The model sees the page after the first and after each click. */
export const shortTask = (url) => [
  { verb: 'goto', args: `${url}/app`, expect: 'Add order' },
  { verb: 'fill', args: "'#customer' Harbour" },
  { verb: 'select', args: "'#product' coffee" },
  { verb: 'check', args: "'#express'" },
  { verb: 'click', args: "'#add'", expect: 'Harbour / coffee / true', late: true },
  { verb: 'click', args: "'#more'", expect: 'Ships on Monday' },
  { verb: 'click', args: "'#about'", expect: 'About the shop', late: true },
];
