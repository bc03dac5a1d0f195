// The live view's entry point: renders the state, and wires up the controls.
import { clipboardOf } from './clipboard.js';
import { connect } from './connection.js';
import { forwardKeys, forwardPointer } from './input.js';
import { element, part, setText } from './parts.js';
import { promptForm } from './prompt.js';
import { stepList } from './steps.js';
import { language, texts } from './texts.js';
import { forwardTouch, zoomOf } from './touch.js';

const TOAST_MS = 8_000;
const ZOOM_STEP = 1.5;
const MANY_QUEUED = 10;
const FINAL_STATES = ['closed', 'expired'];

let isControlled = false;
let isOver = false;
let uploadPieces = 0;
let drawn = {};
let knownTabs;
let toastTimer;

function showToast(words) {
  setText('toast', words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText('toast', ''), TOAST_MS);
}

function translate() {
  document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
  for (const each of document.querySelectorAll('[data-text]'))
    each.textContent = texts[each.dataset.text];
  for (const each of document.querySelectorAll('[data-label]'))
    each.ariaLabel = texts[each.dataset.label];
  part('keys').placeholder = texts.keys;
}

/** Skips the redraw if nothing has changed, so that the list keeps the focus. */
function drawList(id, items, draw) {
  const latest = JSON.stringify([items, isControlled]);
  if (latest !== drawn[id]) part(id).replaceChildren(...items.map(draw));
  drawn = { ...drawn, [id]: latest };
}

function tabButton({ id, title, url, isShown }) {
  const button = element('button', '', title || (url === 'about:blank' ? texts.newTab : url));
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
  drawList('tabs', tabs, tabButton);
  if (knownTabs && tabs.some(({ id, isPopup }) => isPopup && !knownTabs.has(id)))
    showToast(texts.popup);
  knownTabs = new Set([...(knownTabs ?? []), ...tabs.map(({ id }) => id)]);
}

function showControls(state, queuedCount) {
  const isOpen = !isOver && state !== 'connecting';
  document.body.dataset.state = state;
  setText('state', isControlled && queuedCount > MANY_QUEUED ? texts.sending : texts[state]);
  setText('notice', texts[`${state}Notice`] ?? '');
  setText('banner', texts[`${state}Banner`] ?? '');
  setText('control', isControlled ? texts.release : texts.take);
  const controlHint = matchMedia('(pointer: coarse)').matches ? texts.touchHint : texts.controlHint;
  setText('hint', isOpen ? (isControlled ? controlHint : texts.watchHint) : '');
  part('control').disabled = !isOpen;
  part('back').disabled = part('reload').disabled = !isControlled;
  part('keyboard').hidden = !isControlled;
}

function clear() {
  part('screen').hidden = true;
  part('screen').removeAttribute('src');
  for (const id of ['tabs', 'address', 'downloads']) part(id).replaceChildren();
}

function showUpload(queue) {
  const pieces = queue.filter(({ type }) => type === 'file');
  part('upload').hidden = !pieces.length;
  if (!pieces.length) return;
  const fraction = Math.max(0, 1 - pieces.length / uploadPieces);
  part('upload-bar').value = fraction;
  setText('upload-words', texts.uploading(pieces[0].name, Math.floor(fraction * 100)));
}

function stateOf({ state, isControlled: hasController, isController, isAgentBusy }) {
  if (state !== 'live') return state;
  if (!hasController) return isController ? 'lapsed' : 'live';
  if (!isController) return 'elsewhere';
  return isAgentBusy ? 'busy' : 'controlled';
}

function show(view, queue = []) {
  // A late response must not make a closed browser look live again.
  if (isOver && !FINAL_STATES.includes(view.state)) return;
  isOver = FINAL_STATES.includes(view.state);
  const wasControlled = isControlled;
  if (view.state !== 'offline') isControlled = Boolean(view.isControlled && view.isController);
  const state = stateOf(view);
  showControls(state, queue.length);
  showUpload(queue);
  if (view.copied) clipboard.receive(view.copied);
  const hasTaken = isControlled && !wasControlled && document.activeElement === part('control');
  if (hasTaken && matchMedia('(pointer: fine)').matches)
    part('keys').focus({ preventScroll: true });

  if (view.state !== 'offline') prompt.show(view.prompt, isControlled);
  if (view.steps) steps.add(view.steps);
  if (state === 'expired') steps.clear();
  if (isOver) return clear();
  if (view.tabs) showTabs(view.tabs);
  if (view.downloads)
    drawList('downloads', view.downloads, (each) =>
      element('li', each.state, texts.downloadStates[each.state](each.name)),
    );
  if (!view.picture?.jpeg) return;
  part('screen').src = `data:image/jpeg;base64,${view.picture.jpeg}`;
  part('screen').hidden = false;
}

/** Sends an input. Returns false, and sends nothing, while the person is only watching. */
function act(input) {
  if (isControlled) send(input);
  return isControlled;
}

/** Handles keys that are meant for the view, not the remote page. True if it handled the key. */
function handleViewKey(key) {
  if (key === 'ArrowDown') return prompt.focusSuggestions();
  if (key === 'Control+c') return clipboard.retry();
  if (key === 'Shift+Escape') part('control').focus();
  return key === 'Shift+Escape';
}

function onLostInput() {
  showToast(texts.lost);
  prompt.forgetAnswers();
}

const prompt = promptForm(act, showToast, (count) => (uploadPieces = count));
const clipboard = clipboardOf(showToast);
translate();
show({ state: 'connecting' });
const { send, fetchStepsBefore } = connect(show, onLostInput);
const steps = stepList(fetchStepsBefore);
const zoom = zoomOf(part('stage'), part('screen'));
forwardPointer(part('screen'), part('keys'), act);
forwardTouch(part('stage'), part('screen'), zoom, act);
forwardKeys(part('keys'), handleViewKey, act);

part('control').addEventListener('click', () => send({ type: isControlled ? 'release' : 'take' }));
for (const type of ['back', 'reload']) part(type).addEventListener('click', () => act({ type }));
part('zoom-in').addEventListener('click', () => zoom.by(ZOOM_STEP));
part('zoom-out').addEventListener('click', () => zoom.by(1 / ZOOM_STEP));
for (const button of document.querySelectorAll('[data-key]'))
  button.addEventListener('click', () => act({ type: 'key', key: button.dataset.key }));
