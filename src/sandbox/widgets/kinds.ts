/**
 * The kinds of widget, named after their folders. The first kind that recognises an element wins.
 * The bundler uses this list to find each `page.ts` and `driver.ts`.
 */
export const KINDS = [
  'editor-part',
  'cell',
  'toggle',
  'group',
  'file',
  'segments',
  'stepper',
  'rating',
  'native-picker',
  'code-boxes',
  'select',
  'editor',
  'choice',
  'date',
  'lookup',
  'text',
  'compound',
  'none',
];
