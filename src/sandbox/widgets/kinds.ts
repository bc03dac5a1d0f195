/**
 * The kinds of widget, by their folders. The first kind that recognises an element has it.
 * The bundler follows this list to each folder's page.ts for the page, and to its driver.ts for the daemon.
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
  'none',
];
