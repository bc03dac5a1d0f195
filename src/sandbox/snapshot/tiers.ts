/**
 * What a summary shows. Each kind of item has its own quota of characters, and its items get lines
 * by priority until that quota is used up.
 */
export const KINDS = {
  // 1. Always: messages, errors and totals. What has opened comes before all of them.
  message: { quota: 4_000, countsAs: 'message' },
  suspect: { quota: 1_500, countsAs: 'possible error' },
  total: { quota: 800, countsAs: 'total' },

  // 2. What the page is about.
  record: { quota: 1_500, countsAs: 'text' },
  row: { quota: 1_500, countsAs: 'row' },
  field: { quota: 1_500, countsAs: 'field' },
  heading: { quota: 200, countsAs: 'text' },
  text: { quota: 400, countsAs: 'text' },

  // 3. Its controls. `submit` is what sends a form or turns a page, and a shape is a part of a drawing.
  submit: { quota: 300, countsAs: 'control' },
  rowControl: { quota: 900, countsAs: 'control' },
  draggable: { quota: 550, countsAs: 'control' },
  shape: { quota: 700, countsAs: 'control' },
  button: { quota: 250, countsAs: 'control' },
  link: { quota: 150, countsAs: 'control' },
  icon: { quota: 200, countsAs: 'control' },
  option: { quota: 100, countsAs: 'option' },
  picture: { quota: 100, countsAs: 'picture' },

  // 4. Navigation gets no lines. The last line of a summary names it.
  navigation: { quota: 0, countsAs: 'control' },
};

export type Kind = keyof typeof KINDS;

/** The only kinds shown behind a popup that has opened and taken the focus. */
export const BACKGROUND_KINDS: Kind[] = ['message', 'suspect', 'total', 'field', 'submit'];
