/** Editable content, or a hidden input whose text a code editor renders elsewhere. */

import {
  drawnEditorOf,
  editorTextOf,
  isCodeEditor,
  isEditor,
  textInside,
} from '../../in-page/inspector/fields/editors';
import { type PageWidget, single } from '../../in-page/inspector/fields/widget';

export const editor: PageWidget = {
  kind: 'editor',
  hasOwnValue: true,
  hasToolbar: true,
  drawingOf: ({ control }) => drawnEditorOf(control),
  recognise: (control) =>
    isEditor(control) && control.role !== 'combobox' ? single(control) : undefined,
  read({ control }) {
    const content = editorTextOf(control);
    return { values: [content?.text ?? textInside(control)], isPartial: content?.isPartial };
  },
  facts: ({ control }) => ({ isEditor: true, isCode: isCodeEditor(control) }),
};
