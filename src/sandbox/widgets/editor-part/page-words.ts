/** Finds and selects words in editable content, even across inline markup such as bold or links. */

import { isEditingHost } from '../../in-page/inspector/fields/editors';
import type { PageMethods } from '../../in-page/inspector/fields/widget';
import { selfAndAncestors } from '../../in-page/perception/flat-tree';
import { keepsWhiteSpace, separatorOf } from '../../in-page/perception/text-flow';
import { type Appearance, TextWalk } from '../../in-page/perception/text-walk';
import { leastChange, occurrencesOf, type Span } from '../../in-page/protocol/occurrences';
import type { Replacement, WordActions, WordQueries } from './protocol';

/** A text, and the span of it that each DOM node supplies. */
interface MappedText {
  text: string;
  nodes: (Span & { node: Text })[];
}

/** Keeps every character of every text node, so that an offset in the text maps to a caret position. */
class MappingWalk extends TextWalk {
  private readonly mapped: MappedText = { text: '', nodes: [] };

  /** An inline block, such as a mention, counts as a line of its own, so no match runs into it. */
  protected override separatorOf: typeof separatorOf = (style, parent) =>
    separatorOf(style, parent) && '\n';

  read(root: Element): MappedText {
    this.flow.takePending();
    this.readElement(root, getComputedStyle(root));
    return this.mapped;
  }

  protected readElement(element: Element, style: CSSStyleDeclaration): void {
    this.readChildren(element, style, { parentStyle: style });
  }

  protected readText(
    text: string,
    _holder: Element,
    style: CSSStyleDeclaration,
    _own: Appearance,
    node: Text,
  ): void {
    const { mapped, flow } = this;
    mapped.text += flow.takePending();
    const start = mapped.text.length;
    mapped.text += keepsWhiteSpace(style) ? text : text.replaceAll('\n', ' ');
    mapped.nodes.push({ node, start, end: mapped.text.length });
  }
}

function mappedTextOf(root: Element): MappedText {
  return new MappingWalk().read(root);
}

function nodesIn({ nodes }: MappedText, { start, end }: Span): MappedText['nodes'] {
  return nodes.filter((each) => each.end > start && each.start < end);
}

function editorOf(element: Element): HTMLElement | undefined {
  return [...selfAndAncestors(element)].find(isEditingHost);
}

/** The range to type over, what to type, and the editor's text after that. */
function planFor(
  element: Element,
  { words, replacement }: Replacement,
): { range: Range; inserted: string; wholeText: string } | undefined {
  const mapped = mappedTextOf(element);
  const [span, ...others] = occurrencesOf(words, mapped.text);
  if (!span || others.length) return undefined;
  const change = leastChange(mapped.text, span, replacement);
  const first = mapped.nodes.findLast(({ start }) => start <= change.start);
  const last = mapped.nodes.find(({ end }) => end >= change.end);
  if (!first || !last) return undefined;
  const range = new Range();
  range.setStart(first.node, Math.min(change.start, first.end) - first.start);
  range.setEnd(last.node, Math.max(change.end, last.start) - last.start);

  const whole = mappedTextOf(editorOf(element) ?? element);
  const offset = (whole.nodes.find(({ node }) => node === first.node)?.start ?? 0) - first.start;
  const before = whole.text.slice(0, offset + change.start);
  const after = whole.text.slice(offset + change.end);
  return { range, inserted: change.inserted, wholeText: before + change.inserted + after };
}

export const wordQueries: PageMethods<WordQueries> = {
  findWords(element, _, words) {
    if (!editorOf(element)) return undefined;
    const mapped = mappedTextOf(element);
    const spans = occurrencesOf(words, mapped.text);
    const holders = spans.slice(0, 1).flatMap((span) => nodesIn(mapped, span));
    const isLocked = holders.some(({ node }) => !node.parentElement?.isContentEditable);
    return { count: spans.length, isLocked };
  },
  isSelected(element, _, replacement) {
    const wanted = planFor(element, replacement)?.range.toString();
    const root = element.getRootNode() as { getSelection?(): Selection | null };
    const selection = root.getSelection?.();
    return Boolean(selection?.rangeCount) && selection?.getRangeAt(0).toString() === wanted;
  },
  wholeText: (element) => mappedTextOf(element).text,
};

export const wordActions: PageMethods<WordActions> = {
  selectWords(element, _, replacement) {
    const plan = planFor(element, replacement);
    if (!plan) return undefined;
    const { startContainer, startOffset, endContainer, endOffset } = plan.range;
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
    return { inserted: plan.inserted, wholeText: plan.wholeText };
  },
};
