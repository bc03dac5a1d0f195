/** One paragraph, cell or line of an editor. */

import { isDeclaredControl } from '../../in-page/inspector/fields/controls';
import { editorAround } from '../../in-page/inspector/fields/editor-around';
import {
  containsAllLines,
  isCodeEditor,
  isEditingHost,
  textInside,
} from '../../in-page/inspector/fields/editors';
import { type PageWidget, single } from '../../in-page/inspector/fields/widget';
import { wordActions, wordQueries } from './page-words';
import { parentOf, selfAndAncestors } from '../../in-page/perception/flat-tree';

/** The editor around a non-editable block, such as an embedded table. */
function editorAroundLocked(element: Element): Element | undefined {
  const parent = parentOf(element);
  if (!parent || isDeclaredControl(element)) return undefined;
  return [...selfAndAncestors(parent)].find(isEditingHost);
}

function editorOf(element: Element): Element | undefined {
  return editorAround(element) ?? editorAroundLocked(element);
}

export const editorPart: PageWidget = {
  kind: 'editor-part',
  queries: wordQueries,
  actions: wordActions,
  recogniseTarget(element) {
    const editor = editorOf(element);
    const isPart = editor && (isEditingHost(editor) || !containsAllLines(element, editor));
    return isPart ? single(element) : undefined;
  },
  read: ({ control }) => ({ values: [textInside(control)] }),
  facts({ control }, { refTo }) {
    const editor = editorOf(control) as Element;
    const isLocked = isEditingHost(editor) && !(control as HTMLElement).isContentEditable;
    return {
      isEditor: true,
      isCode: isCodeEditor(editor),
      editor: { ref: refTo(editor).ref, takesParts: isEditingHost(editor), isLocked },
    };
  },
};
