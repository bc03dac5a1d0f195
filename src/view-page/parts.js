// DOM helpers. Text from the remote page is always set as text, never as HTML.
export const part = (id) => document.getElementById(id);

export function setText(id, words) {
  if (part(id).textContent !== words) part(id).textContent = words;
}

export function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}
