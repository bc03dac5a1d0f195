const roles = (names: string): Set<string> => new Set(names.split(' '));

export const FIELD_ROLES = roles(
  'textbox searchbox checkbox radio combobox listbox slider spinbutton switch',
);
export const CONTROL_ROLES = new Set([
  ...FIELD_ROLES,
  ...roles('button link option tab menuitem menuitemcheckbox menuitemradio treeitem'),
]);
export const TABLE_ROLES = roles('table grid treegrid');
export const CELL_ROLES = roles('cell gridcell columnheader rowheader');
export const DIALOG_ROLES = roles('dialog alertdialog');
export const POPUP_ROLES = roles('menu listbox dialog alertdialog');
export const LIVE_ROLES = roles('alert status log');
/** Landmarks that surround the content on every page of a site. */
export const CHROME_ROLES = roles('banner navigation contentinfo complementary');
/** Inline markup within a sentence. */
export const PHRASE_ROLES = roles(
  'text generic code strong emphasis mark deletion insertion subscript superscript time term link',
);
/** Roles whose name usually just repeats their content. */
export const NAMED_BY_CONTENT = new Set([...CELL_ROLES, ...roles('row heading tooltip')]);
