// Shows a form in place of a native dialog, picker, file chooser or HTTP login.
import { element, part } from './parts.js';
import { language, texts } from './texts.js';

/** The upload chunk size: a multiple of three that fits in one request as base64. */
const PIECE_BYTES = 24_000;
const DIALOGS = ['alert', 'confirm', 'beforeunload'];
const MAX_LIST_ROWS = 8;

function inputWith(properties, label) {
  return Object.assign(document.createElement('input'), {
    ariaLabel: label,
    autocomplete: 'off',
    ...properties,
  });
}

function listOf({ message, value, options }) {
  const list = element('select', '');
  let parent = list;
  for (const [index, { label, isDisabled, group }] of options.entries()) {
    if (!group) parent = list;
    else if (group !== parent.label)
      parent = list.appendChild(Object.assign(element('optgroup', ''), { label: group }));
    parent.append(Object.assign(new Option(label, index), { disabled: isDisabled }));
  }
  const rows = list.querySelectorAll('option, optgroup').length;
  list.size = Math.max(2, Math.min(rows, MAX_LIST_ROWS));
  return Object.assign(list, { ariaLabel: message || texts.reply, value });
}

function listControlsFor(prompt) {
  const { type, options, moreOptions, search } = prompt;
  const controls = [options.length ? listOf(prompt) : element('p', 'note', texts.noOptions)];
  const more = type === 'datalist' ? texts.moreSuggestions : texts.moreOptions;
  if (moreOptions) controls.push(element('p', 'note', more(moreOptions.toLocaleString(language))));
  // A datalist needs no search box, since typing in its field filters it.
  if (type === 'select' && (moreOptions || search !== undefined))
    controls.push(
      inputWith({ type: 'search', placeholder: texts.search, value: search ?? '' }, texts.search),
    );
  return controls;
}

function controlsFor(prompt) {
  const { type, message, value = '', min = '', max = '', options, maxBytes, isMultiple } = prompt;
  if (DIALOGS.includes(type) || maxBytes === 0) return [];
  if (type === 'login')
    return [
      inputWith({ placeholder: texts.user }, texts.user),
      inputWith({ type: 'password', placeholder: texts.password }, texts.password),
    ];
  if (type === 'file') return [inputWith({ type, multiple: isMultiple }, texts.file)];
  if (options) return listControlsFor(prompt);
  return [
    inputWith(
      { type: type === 'prompt' ? 'text' : type, value, min, max },
      (type !== 'prompt' && message) || texts.reply,
    ),
  ];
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

/** `onUpload` receives the number of chunks that are about to be sent. */
export function promptForm(send, showToast, onUpload) {
  const form = part('dialog');
  const answered = new Set();
  let shown;

  function hide() {
    answered.add(shown.id);
    show(undefined);
  }

  async function answer(accept) {
    const prompt = shown;
    if (!prompt) return;
    const [first, second] = part('controls').children;
    const files = accept ? [...(first?.files ?? [])] : [];
    if (files.reduce((sum, { size }) => sum + size, 0) > prompt.maxBytes)
      return showToast(texts.tooLarge(prompt.maxBytes / 1024 / 1024));
    hide();
    const pieces = (await Promise.all(files.map(piecesOf))).flat();
    if (pieces.length) onUpload(pieces.length);
    for (const [index, piece] of pieces.entries())
      send({ type: 'file', prompt: prompt.id, isFirst: index === 0, ...piece });
    send({
      type: 'answer',
      prompt: prompt.id,
      accept,
      text: files.length ? undefined : first?.value,
      password: second?.type === 'password' ? second.value : undefined,
    });
  }

  function search(words) {
    send({ type: 'answer', prompt: shown.id, accept: true, search: words });
    hide();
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
    // Suggestions do not take the focus, so the person can keep typing into the page.
    const isSuggestions = form.classList.toggle('suggestions', prompt.type === 'datalist');
    if ((isNew || wasDisabled) && !isSuggestions)
      form.querySelector('input, select, #accept:not([hidden])')?.focus();
  }

  /** False if no suggestions are shown. */
  function focusSuggestions() {
    if (shown?.type !== 'datalist') return false;
    const list = form.querySelector('select');
    list.selectedIndex = 0;
    list.focus();
    return true;
  }

  // Ignore the second click of a double click, which would answer the next prompt.
  form.addEventListener('click', (event) => {
    if (event.detail > 1 && event.target.matches('button, option')) return event.preventDefault();
    if (event.target === part('dismiss')) answer(false);
    if (event.target.matches('option:enabled')) answer(true);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const box = form.querySelector('[type=search]');
    if (box && box.value !== (shown.search ?? '')) search(box.value);
    else answer(true);
  });
  form.addEventListener('keydown', (event) => {
    const accepts = event.key === 'Enter' && event.target.matches('select');
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    else if (accepts || event.key === 'Escape') answer(accepts);
    if (accepts) event.preventDefault();
  });
  // After a lost answer the prompt is still open, so `forgetAnswers` lets it show again.
  return { show, focusSuggestions, forgetAnswers: () => answered.clear() };
}
