import escapeRegExp from 'escape-string-regexp';
import { matchAcrossMarkup } from '../snapshot/query';
import { snapshotYaml } from '../snapshot/snapshot';
import { contentOf, isText, type PageNode } from '../snapshot/tree';
import { fold } from '../in-page/protocol/words';
import { defineVerb } from './define';
import type { Call } from '../actions/call';

/** Undefined for a pattern that stock will refuse. */
function patternOf({ args, stockFlags }: Call['request']): RegExp | undefined {
  if (typeof stockFlags.regex !== 'string')
    return args[0] ? new RegExp(escapeRegExp(args[0]), 'gi') : undefined;
  const [, source = stockFlags.regex, flags = ''] =
    /^\/(.+)\/([a-z]*)$/s.exec(stockFlags.regex) ?? [];
  try {
    return new RegExp(source, `${flags.replace(/[gy]/g, '')}g`);
  } catch {
    return undefined;
  }
}

/**
 * Stock searches line by line, so text whose match spans elements is first joined onto one line.
 */
export const find = defineVerb({
  name: 'find',
  needsTab: true,
  kind: 'read',
  showsPage: true,

  async run({ tab, stock, request }) {
    tab.assertNoModal();
    // Mask first: stock prints only the lines near a match, and part of a secret would be missed.
    const { shownNodes } = (await tab.looks.look({ scope: { kind: 'whole' } })).inParts;
    const pattern = patternOf(request);
    const isOnOneLine = (node: PageNode): boolean =>
      node.children.some(
        (child) => isText(child) && (child.text ?? '').search(pattern as RegExp) >= 0,
      );
    const matchingNodes = pattern
      ? matchAcrossMarkup(shownNodes, pattern).map(({ node }) => node)
      : [];
    const crossing = new Set(matchingNodes.filter((node) => !isOnOneLine(node)));
    const oneLine = (node: PageNode): string | undefined =>
      crossing.has(node) ? fold(contentOf(node)) : undefined;
    return stock.run(request, { snapshot: snapshotYaml(shownNodes, { oneLine }) });
  },
});
