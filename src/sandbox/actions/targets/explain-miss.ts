import { AgentError } from '../../../shared/text/errors';
import { own, quoted, text } from '../../../shared/text/text';
import { suggestions } from '../../snapshot/matches';
import { labelOf } from '../../snapshot/tree';
import { asAgentError, missingTarget } from '../../stock/runtime/errors';
import type { TabCall } from '../call';
import { loadingHint } from './loading';

/** The last quoted text of a selector, or else its words. */
function wordsIn(selector: string): string {
  const lastQuoted = [...selector.matchAll(/["']([^"']+)["']/g)].at(-1)?.[1];
  return lastQuoted ?? selector.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
}

/** Adds suggestions to stock's "not found" error. Other errors are returned unchanged. */
export async function explainMiss({ tab, caller }: TabCall, error: unknown): Promise<unknown> {
  const missing = missingTarget(error);
  if (!missing) return error;
  const { ref, selector = '' } = missing;
  const { seen, listed } = tab.looks.viewOf(caller.agent);
  const { shownNodes } = await tab.looks.look({ scope: { kind: 'summary' } });
  if (ref === undefined) {
    const nearest = suggestions(shownNodes, undefined, wordsIn(selector));
    return new AgentError(text`${asAgentError(error).text}${loadingHint(tab)}`, own(nearest));
  }

  const earlierNodes = [seen, listed].flatMap((look) => look?.shownNodes ?? []);
  const was = earlierNodes.find((node) => node.ref === ref);
  const label = was && labelOf(was);
  const history = was
    ? text` It was ${own(was.role)} ${quoted(label ?? '', { maxChars: 60 })}.`
    : text``;
  return new AgentError(
    text`Error: Ref ${own(ref)} not found in the current page snapshot.${history} Use a ref from the latest result, a role query, or: playwright-cli snapshot --interactive-only`,
    own(suggestions(shownNodes, was?.role, label)),
  );
}
