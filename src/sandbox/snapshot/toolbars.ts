/** The icons above an editor are many, and seldom wanted. */
import { descendantsOf, flatten, isText, isUsable, type PageNode } from './tree';

const MIN_FOLDED_TOOLS = 6;
export const EDITORS_TOOLBAR = "an editor's toolbar";

function showsWords(node: PageNode): boolean {
  return flatten([node]).some((each) => isText(each) && !each.unseen);
}

/** The wordless nodes in such toolbars. */
export function editorsTools(nodes: PageNode[]): PageNode[] {
  return nodes.flatMap((toolbar, index) => {
    if (toolbar.role !== 'toolbar') return [];
    const inside = descendantsOf(toolbar);
    const next = nodes.slice(index + inside.length + 1).find(isUsable);
    const isAboveEditor = next?.use === 'editable' || next?.role === 'textbox';
    const icons = inside.filter((node) => node.role === 'button' && !showsWords(node));
    return isAboveEditor && icons.length >= MIN_FOLDED_TOOLS
      ? inside.filter((node) => !showsWords(node))
      : [];
  });
}
