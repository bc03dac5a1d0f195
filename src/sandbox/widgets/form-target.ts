/** Finds a form's fields by their labels, without reading the whole page again for each. */

import type { TabCall, Target } from '../actions/call';
import { type Field, fieldAt, fieldFrom } from '../actions/fields/field';
import { noteTouched } from '../actions/targets/element';
import { resolveTarget } from '../actions/targets/resolve';
import { parseRowTarget } from '../actions/targets/rows/syntax';
import type { Look } from '../snapshot/look';
import { type Match, matchQuery, parseQuery } from '../snapshot/query';
import type { PageNode } from '../snapshot/tree';
import { locatorForRef } from '../stock/runtime/stand-ins';

export interface FormField {
  field: Field;
  /** The call that found the field has also done the work of `beginEdit`. */
  hasBegunEdit: boolean;
}

/**
 * The field, if the matches are one field and at most its label. Choosing among other matches
 * depends on things that the fingerprint does not cover.
 */
function onlyFieldAmong(matches: Match[]): PageNode | undefined {
  const [match, ...others] = matches.filter(
    ({ node, text }) => (text ?? node).fieldPart !== 'label',
  );
  if (!match || others.length || matches.length > 2) return undefined;
  const { node, by } = match;
  return by === 'name' && node.field && !node.unseen ? node : undefined;
}

/** One page call checks the field's document and reads the field. Undefined if the page has changed. */
async function readIfUnchanged(
  call: TabCall,
  look: Look,
  { document }: PageNode,
  target: Target,
): Promise<FormField | undefined> {
  const { looks, page } = call.tab;
  const { fingerprint } = look.readings.find((reading) => reading.document === document) ?? {};
  if (!fingerprint) return undefined;
  const frame = looks.frameOf({ document });
  const ref = target.selector;
  const [found, areOtherFramesSame] = await Promise.all([
    // The frame may be gone by now.
    looks.inspector.call(frame, 'fieldIfUnchanged', { ref, fingerprint }).catch(() => undefined),
    looks.hasSameContent(look, document),
  ]);
  if (!found || !areOtherFramesSame) return undefined;
  const located =
    found.codeName && frame === page.mainFrame()
      ? locatorForRef(page, ref, found.codeName)
      : await call.stock.locate(ref);
  const element = { ...target, ...found.element, ...located, frame };
  await noteTouched(call, element);
  return { field: fieldFrom(element, found.facts), hasBegunEdit: found.hasBegunEdit };
}

/** Undefined unless the latest look is still current, and has exactly one field with this label. */
async function findInLatestLook(call: TabCall, argument: string): Promise<FormField | undefined> {
  const look = call.tab.looks.latestOverview;
  const query = parseRowTarget(argument) ? undefined : parseQuery(argument);
  if (!look || !query) return undefined;
  const node = onlyFieldAmong(matchQuery(look.realNodes, query));
  if (!node?.ref) return undefined;
  return readIfUnchanged(call, look, node, { selector: node.ref, argument });
}

/** `timeoutMs` is how long to wait for a field that is not there yet. */
export async function findField(
  call: TabCall,
  argument: string,
  timeoutMs: number,
): Promise<FormField> {
  const known = await findInLatestLook(call, argument);
  if (known) return known;
  const target = await resolveTarget(call, argument, { wantsField: true, timeoutMs });
  return { field: await fieldAt(call, target), hasBegunEdit: false };
}
