// Runs in the generated page. Helpers that the widgets share.
export const { form, fields, words, style, today } = window.generated;

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const membersOf = (value) => (value ? value.split(',') : []);

export function toggled(value, member) {
  const members = membersOf(value);
  const others = members.filter((each) => each !== member);
  return (members.includes(member) ? others : [...others, member]).sort().join(',');
}

export const icon = (attributes) => make('i', { class: 'icon', ...attributes });

/** A popup below its anchor. A pick always closes it, and `closesOn` says what else does. */
export function popupFor(field, anchor, control = anchor) {
  const box = make('div', { class: 'popup', onmousedown: (event) => event.preventDefault() });
  const popup = {
    box,
    isOpen: () => box.isConnected,
    open(...content) {
      const { left, bottom } = anchor.getBoundingClientRect();
      box.style.cssText = `left: ${left}px; top: ${bottom + 2}px`;
      box.replaceChildren(...content);
      if (!box.isConnected)
        (field.popupPlace === 'body' ? document.body : anchor.parentNode).append(box);
      if (control.role === 'combobox') control.ariaExpanded = 'true';
    },
    close() {
      box.remove();
      if (control.role === 'combobox') control.ariaExpanded = 'false';
    },
  };
  // A press in an input places the caret, so there it cannot be what closes the popup.
  const isInput = control.matches('input');
  const closesOn = field.closesOn === 'own press' && isInput ? 'blur' : field.closesOn;
  if (closesOn === 'blur') anchor.addEventListener('focusout', popup.close);
  if (closesOn === 'escape')
    anchor.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || !popup.isOpen()) return;
      event.stopPropagation();
      popup.close();
    });
  if (closesOn === 'outside press')
    document.addEventListener('mousedown', (event) => {
      if (![box, anchor].some((each) => event.composedPath().includes(each))) popup.close();
    });
  field.popup = popup;
  return popup;
}
