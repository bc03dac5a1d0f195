/** Keeps secrets out of screenshots. */

import { secretsIn } from '../../../shared/secrets/credentials';
import type { Mask } from '../../../shared/secrets/mask';
import { Look } from '../../snapshot/look';
import { secretPartsOf } from '../../snapshot/masking';
import { PASSWORD_MASK } from '../../in-page/protocol/reading';
import { isText } from '../../snapshot/tree';
import type { TabCall } from '../call';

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
    // An input button displays its name, and an empty field its placeholder.
    const drawn = node.children.length || value ? '' : `${name}\0${placeholder}`;
    const showsSecret = spans.length > 0 || value === PASSWORD_MASK || mask.find(drawn).length > 0;
    return showsSecret ? [{ document, id }] : [];
  });
}

/** Runs `work` while every secret on the page is painted over. */
export async function withSecretsCovered<T>(
  { tab, browser, settings, request }: TabCall,
  work: () => Promise<T>,
): Promise<T> {
  const hasSecrets = secretsIn(settings).length > 0 || browser.typed.hasPasswordOfPerson;
  if (!hasSecrets || tab.hasModal) return work();
  const { looks } = tab;
  const isViewport = !request.args.length && !request.stockFlags['full-page'];
  const secrets = secretsOn(
    (await looks.look({ scope: { kind: isViewport ? 'summary' : 'whole' } })).inParts,
    browser.mask,
  );
  const documents = [...new Set(secrets.map(({ document }) => document))];
  try {
    for (const document of documents) {
      const inDocument = secrets.filter((secret) => secret.document === document);
      await looks.inspector.call(looks.frameOf({ document }), 'cover', inDocument);
    }
    return await work();
  } finally {
    const uncover = (document: string): Promise<void> =>
      looks.inspector.call(looks.frameOf({ document }), 'uncover');
    // Uncover even if the command has been aborted.
    await browser.stock.stoppable(undefined, () => Promise.allSettled(documents.map(uncover)));
  }
}
