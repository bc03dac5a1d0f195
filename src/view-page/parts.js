// Text from the browsed page is only ever set as text.
export const part = (id) => document.getElementById(id);

export function setText(id, words) {
  if (part(id).textContent !== words) part(id).textContent = words;
}

export function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}
