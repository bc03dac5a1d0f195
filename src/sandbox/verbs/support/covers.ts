/** Keeps secrets out of pictures. */

import { secretsIn } from '../../../contract/credentials';
import type { Mask } from '../../../contract/mask';
import { Look } from '../../model/look';
import { secretPartsOf } from '../../model/masking';
import { PASSWORD_MASK } from '../../model/protocol';
import { isText } from '../../model/tree';
import type { TabCall } from '../define';

interface Covered {
  document: string;
  id?: number;
  words?: string;
}

function secretsOn({ realNodes }: Look, mask: Mask): Covered[] {
  const parts = secretPartsOf(realNodes, mask);
  return realNodes.flatMap((node): Covered[] => {
    const { document, id, text = '', value, placeholder = '', name = '' } = node;
    const spans = parts.get(node) ?? [];
    if (isText(node))
      return spans.map(({ start, end }) => ({
        document,
        id: node.parent?.document === document ? node.parent.id : undefined,
        words: text.slice(start, end),
      }));
    // A button that is an input draws its name, and an empty field its placeholder.
    const drawn = node.children.length || value ? '' : `${name}\0${placeholder}`;
    const holdsOne = spans.length > 0 || value === PASSWORD_MASK || mask.find(drawn).length > 0;
    return holdsOne ? [{ document, id }] : [];
  });
}

/** Runs `work` while every secret that the page shows is painted over. */
export async function withSecretsCovered<T>(
  { tab, browser, settings, request }: TabCall,
  work: () => Promise<T>,
): Promise<T> {
  if (!secretsIn(settings).length || tab.hasModal) return work();
  const { sight } = tab;
  const isViewport = !request.args.length && !request.stockFlags['full-page'];
  const secrets = secretsOn(
    await sight.look({ scope: { kind: isViewport ? 'summary' : 'whole' } }),
    browser.mask,
  );
  const documents = [...new Set(secrets.map(({ document }) => document))];
  try {
    for (const document of documents) {
      const inDocument = secrets.filter((secret) => secret.document === document);
      await sight.reader.call(sight.frameOf({ document }), 'cover', inDocument);
    }
    return await work();
  } finally {
    const uncover = (document: string): Promise<void> =>
      sight.reader.call(sight.frameOf({ document }), 'uncover');
    // The command may have been stopped, which must not leave the page painted.
    await browser.stock.stoppable(undefined, () => Promise.allSettled(documents.map(uncover)));
  }
}
