// Draws the live view. Text from the browsed page is only ever set as text.
import { connect } from './connection.js';
import { followKeys, followPointer } from './input.js';
import { language, texts } from './texts.js';

const part = (id) => document.getElementById(id);
let isControlled = false;
let drawnTabs = '';

function setText(id, words) {
  if (part(id).textContent !== words) part(id).textContent = words;
}

function translate() {
  document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
  for (const element of document.querySelectorAll('[data-text]'))
    element.textContent = texts[element.dataset.text];
  for (const element of document.querySelectorAll('[data-label]'))
    element.ariaLabel = texts[element.dataset.label];
  part('keys').placeholder = texts.keys;
}

function tabButton({ id, title, url, isShown }) {
  const button = document.createElement('button');
  button.textContent = title || (url === 'about:blank' ? texts.newTab : url);
  button.ariaCurrent = String(isShown);
  button.disabled = !isControlled;
  button.addEventListener('click', () => {
    act({ type: 'tab', id });
    part('keys').focus();
  });
  return button;
}

function showTabs(tabs) {
  setText('address', tabs.find(({ isShown }) => isShown)?.url ?? '');
  const latest = JSON.stringify([tabs, isControlled]);
  if (latest !== drawnTabs) part('tabs').replaceChildren(...tabs.map(tabButton));
  drawnTabs = latest;
}

function showDialog(dialog) {
  const isNew = dialog && part('dialog').hidden;
  const hadFocus = part('dialog').contains(document.activeElement);
  part('dialog').hidden = !dialog;
  if (!dialog && hadFocus) part('keys').focus();
  if (!dialog) return;

  setText('message', dialog.message || texts[dialog.type] || '');
  part('reply').hidden = dialog.type !== 'prompt';
  part('accept').hidden = dialog.type === 'file';
  for (const id of ['reply', 'accept', 'dismiss']) part(id).disabled = !isControlled;
  if (!isNew) return;
  part('reply').value = '';
  part('dialog').querySelector(':is(input, button):not([hidden])').focus();
}

function show(view) {
  const wasControlled = isControlled;
  if (view.state !== 'offline') isControlled = view.isControlled === true;
  const whileLive = isControlled ? (view.isAgentBusy ? 'busy' : 'controlled') : 'live';
  const state = view.state === 'live' ? whileLive : view.state;
  const isOpen = view.state === 'live' || view.state === 'hibernating';

  document.body.dataset.state = state;
  setText('state', texts[state]);
  setText('notice', texts[`${state}Notice`] ?? '');
  setText('control', isControlled ? texts.release : texts.take);
  setText('hint', isOpen ? texts[isControlled ? 'controlHint' : 'watchHint'] : '');
  if (view.lastAction) setText('action', texts.lastAction + view.lastAction);
  part('control').disabled = !isOpen;
  part('back').disabled = part('reload').disabled = !isControlled;
  part('keyboard').hidden = !isControlled;
  if (
    isControlled &&
    !wasControlled &&
    document.activeElement === part('control') &&
    matchMedia('(pointer: fine)').matches
  )
    part('keys').focus({ preventScroll: true });

  if (view.tabs) showTabs(view.tabs);
  showDialog(view.dialog);
  if (!view.picture?.jpeg) return;
  part('screen').src = `data:image/jpeg;base64,${view.picture.jpeg}`;
  part('screen').hidden = false;
}

/** False while the person is only watching. */
function act(input) {
  if (isControlled) send(input);
  return isControlled;
}

translate();
show({ state: 'connecting' });
const send = connect(show);
followPointer(part('screen'), part('keys'), act);
followKeys(part('keys'), () => part('control').focus(), act);

part('control').addEventListener('click', () => send({ type: isControlled ? 'release' : 'take' }));
for (const type of ['back', 'reload']) part(type).addEventListener('click', () => act({ type }));
part('zoom').addEventListener('click', () => {
  part('zoom').ariaPressed = String(part('stage').classList.toggle('zoomed'));
});
for (const button of document.querySelectorAll('[data-key]'))
  button.addEventListener('click', () => act({ type: 'key', key: button.dataset.key }));
part('dismiss').addEventListener('click', () => act({ type: 'dialog', accept: false }));
part('dialog').addEventListener('submit', (event) => {
  event.preventDefault();
  act({ type: 'dialog', accept: true, text: part('reply').value });
});
