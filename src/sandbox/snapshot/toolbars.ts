/** An editor's toolbar is folded from this many icons on, since they are rarely needed. */
import { descendantsOf, flatten, isText, isUsable, type PageNode } from './tree';

const MIN_FOLDED_TOOLS = 6;
export const EDITORS_TOOLBAR = "an editor's toolbar";

function showsWords(node: PageNode): boolean {
  return flatten([node]).some((each) => isText(each) && !each.unseen);
}

/** The nodes without visible text in toolbars above editors. */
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
