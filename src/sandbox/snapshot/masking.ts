import {
  type Mask,
  type Piece,
  type SecretSpan,
  spansInPieces,
  withTags,
} from '../../shared/secrets/mask';
import { ancestorsOf, contentOf, isText, type PageNode } from './tree';
import { fold } from '../in-page/protocol/words';

/**
 * Masks secrets in a page's nodes, including a secret that is split across elements or input boxes.
 */

const OUTSIDE_TEXTS = [
  'name',
  'text',
  'value',
  'url',
  'address',
  'placeholder',
  'hint',
  'column',
  'error',
] as const;

/** Maps each text or field that contains part of a secret to the spans of those parts. */
export function secretPartsOf(nodes: PageNode[], mask: Mask): Map<PageNode, SecretSpan[]> {
  const parts = new Map<PageNode, SecretSpan[]>();
  const search = (candidates: PageNode[], pieceOf: (node: PageNode) => Piece): void => {
    for (const [index, spans] of spansInPieces(candidates.map(pieceOf), mask).entries())
      if (spans.length) parts.set(candidates[index], spans);
  };
  search(nodes.filter(isText), ({ gap, text = '' }) => ({ gap: gap ? ' ' : '', text }));
  search(
    nodes.filter(({ value }) => value),
    ({ value = '' }) => ({ gap: '', text: value }),
  );
  return parts;
}

function withoutSpaces(text: string): string {
  return text.replace(/\s/g, '');
}

/** A copy of the nodes with their secrets masked, or the same nodes if they contain none. */
export function maskedNodes(nodes: PageNode[], mask: Mask): PageNode[] {
  const parts = secretPartsOf(nodes, mask);
  const allText = nodes
    .flatMap((node) => OUTSIDE_TEXTS.flatMap((field) => node[field] ?? []))
    .join('\0');
  if (!parts.size && !mask.find(allText).length) return nodes;

  const copyOf = new Map<PageNode | undefined, PageNode>();
  const copies = nodes.map((node) => {
    const copy: PageNode = { ...node, parent: copyOf.get(node.parent), children: [] };
    const own = isText(node) ? 'text' : 'value';
    copy[own] &&= withTags(copy[own], parts.get(node) ?? []);
    for (const field of OUTSIDE_TEXTS) copy[field] &&= mask(copy[field]);
    copy.parent?.children.push(copy);
    copyOf.set(node, copy);
    return copy;
  });

  // A name that is computed from the content contains the same part of the secret.
  for (const ancestor of new Set([...parts.keys()].flatMap(ancestorsOf))) {
    const copy = copyOf.get(ancestor) as PageNode;
    const repeatsContent =
      ancestor.name && withoutSpaces(ancestor.name) === withoutSpaces(contentOf(ancestor));
    if (repeatsContent && copy.name === ancestor.name) copy.name = fold(contentOf(copy));
  }
  return copies;
}
