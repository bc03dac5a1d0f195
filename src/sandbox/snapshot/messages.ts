/** Tells a page's messages and errors from its other words. */
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import { CONTROL_ROLES } from '../in-page/protocol/roles';
import { fold } from '../in-page/protocol/words';
import type { Item } from './items';
import { ancestorsOf, contentOf, flatten, isText, isUsable, type PageNode } from './tree';

/** A longer text with error words in it is treated as ordinary prose. */
const MAX_ERROR_CHARS = 120;

function isSeenOutsideControls(node: PageNode): boolean {
  return (
    isText(node) && !node.unseen && !ancestorsOf(node).some(({ role }) => CONTROL_ROLES.has(role))
  );
}

/** The nodes that an item's line covers. */
function nodesOnLine({ node, isWhole }: Item): PageNode[] {
  return isWhole ? flatten([node]) : [node];
}

function isMarkedAsMessage({ role, inNotice }: PageNode): boolean {
  return role === 'alert' || role === 'status' || inNotice === true;
}

/** The page marks it as a message, by a role, a class or a field's state. */
export function isMessage(item: Item): boolean {
  if (ancestorsOf(item.node).some(isMarkedAsMessage)) return true;
  // In a row, a class such as `success` only colours a state.
  const isMarked = (node: PageNode): boolean =>
    item.isRow ? node.role === 'alert' : isMarkedAsMessage(node);
  return nodesOnLine(item).some((node) => !node.unseen && (isMarked(node) || node.invalid));
}

function isErrorText(node: PageNode): boolean {
  const { text = '', isRed, parent } = node;
  const speaksOfFailure = text.length <= MAX_ERROR_CHARS && ERROR_WORDS.test(text);
  // Clickable red text is usually a command, such as "Delete".
  const isRedRemark = isRed === true && !(parent && isUsable(parent));
  return (speaksOfFailure || isRedRemark) && isSeenOutsideControls(node);
}

/** Whether it has red text or error words. */
export function looksLikeError(item: Item): boolean {
  return nodesOnLine(item).some(isErrorText);
}

/** Maps the text of each alert, and of each error outside a row, to its element. */
export function errorsAmong(nodes: PageNode[]): Map<string, PageNode> {
  const errors = new Map<string, PageNode>();
  for (const node of nodes) {
    const { parent, text, error } = node;
    if (error) errors.set(error, node);
    if (!parent || !text) continue;
    const roles = ancestorsOf(node).map(({ role }) => role);
    const isError = roles.includes('alert')
      ? isSeenOutsideControls(node)
      : isErrorText(node) && !roles.includes('row');
    if (!isError) continue;
    const sentence = contentOf(parent);
    errors.set(fold(sentence.includes('\n') ? text : sentence), parent);
  }
  return errors;
}
