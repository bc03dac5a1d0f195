// Draws what a browser would show above its page: a dialog, a picker, a file chooser or an HTTP login.
import { part } from './parts.js';
import { texts } from './texts.js';

/** A multiple of three, which fits in one request as base64. */
const PIECE_BYTES = 24_000;
const DIALOGS = ['alert', 'confirm', 'beforeunload'];
const MAX_LIST_ROWS = 8;

function inputWith(facts, label) {
  return Object.assign(document.createElement('input'), {
    ariaLabel: label,
    autocomplete: 'off',
    ...facts,
  });
}

function controlsFor({
  type,
  message,
  value = '',
  min = '',
  max = '',
  options,
  maxBytes,
  isMultiple,
}) {
  if (DIALOGS.includes(type) || maxBytes === 0) return [];
  if (type === 'login')
    return [
      inputWith({ placeholder: texts.user }, texts.user),
      inputWith({ type: 'password', placeholder: texts.password }, texts.password),
    ];
  if (type === 'file') return [inputWith({ type, multiple: isMultiple }, texts.file)];
  if (!options)
    return [
      inputWith(
        { type: type === 'prompt' ? 'text' : type, value, min, max },
        (type !== 'prompt' && message) || texts.reply,
      ),
    ];
  const list = Object.assign(document.createElement('select'), {
    ariaLabel: message || texts.reply,
    size: Math.max(2, Math.min(options.length, MAX_LIST_ROWS)),
  });
  list.append(
    ...options.map(({ label, isDisabled }, index) =>
      Object.assign(new Option(label, index), { disabled: isDisabled }),
    ),
  );
  list.value = value;
  return [list];
}

function messageOf({ type, message, maxBytes }) {
  if (type === 'file')
    return maxBytes ? texts.fileMessage(maxBytes / 1024 / 1024) : texts.noUploads;
  return type === 'login' ? `${texts.login}\n${message}` : message || texts[type] || texts.choose;
}

async function piecesOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) || 1 }, (_, index) => ({
    name: file.name,
    mimeType: file.type,
    content: btoa(
      String.fromCharCode(...bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES)),
    ),
  }));
}

/** Returns the function that shows the browser's prompt, or that there is none. */
export function promptForm(send, say) {
  const form = part('dialog');
  const answered = new Set();
  let shown;

  async function answer(accept) {
    const prompt = shown;
    if (!prompt) return;
    const [first, second] = part('controls').children;
    const files = accept ? [...(first?.files ?? [])] : [];
    if (files.reduce((sum, { size }) => sum + size, 0) > prompt.maxBytes)
      return say(texts.tooLarge(prompt.maxBytes / 1024 / 1024));
    answered.add(prompt.id);
    show(undefined);
    for (const file of files)
      for (const piece of await piecesOf(file)) send({ type: 'file', prompt: prompt.id, ...piece });
    send({
      type: 'answer',
      prompt: prompt.id,
      accept,
      text: files.length ? undefined : first?.value,
      password: second?.value,
    });
  }

  function show(given, isControlled) {
    const prompt = given && !answered.has(given.id) ? given : undefined;
    const isNew = prompt && prompt.id !== shown?.id;
    const hadFocus = form.contains(document.activeElement);
    const wasDisabled = part('dismiss').disabled;
    shown = prompt;
    form.hidden = !prompt;
    if (!prompt) return void (hadFocus && part('keys').focus({ preventScroll: true }));
    if (isNew) {
      part('message').textContent = messageOf(prompt);
      part('controls').replaceChildren(...controlsFor(prompt));
      part('accept').hidden = prompt.maxBytes === 0;
    }
    for (const control of form.elements) control.disabled = !isControlled;
    if (isNew || wasDisabled) form.querySelector('input, select, #accept:not([hidden])')?.focus();
  }

  // The second half of a double click would answer the next prompt.
  form.addEventListener('click', (event) => {
    if (event.detail > 1 && event.target.matches('button, option')) return event.preventDefault();
    if (event.target === part('dismiss')) answer(false);
    if (event.target.matches('option:enabled')) answer(true);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    answer(true);
  });
  form.addEventListener('keydown', (event) => {
    const accepts = event.key === 'Enter' && event.target.matches('select');
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    else if (accepts || event.key === 'Escape') answer(accepts);
    if (accepts) event.preventDefault();
  });
  return show;
}
