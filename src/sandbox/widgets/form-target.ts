/** Finds a form's fields by their labels, without reading the whole page again for each. */

import { AgentError } from '../../shared/text/errors';
import type { TabCall, Target } from '../actions/call';
import { targetAmong } from '../actions/targets/match';
import { resolveTarget } from '../actions/targets/resolve';
import { parseRowTarget } from '../actions/targets/rows/syntax';
import { type Match, matchQuery, parseQuery } from '../snapshot/query';

/** With any other match, the choice depends on more of the page than its fingerprint covers. */
function isOneFieldAndItsLabel(matches: Match[]): boolean {
  const [field, ...others] = matches.filter(({ text }) => text?.fieldPart !== 'label');
  if (!field || others.length || matches.length > 2) return false;
  return field.by === 'name' && field.node.field !== undefined && !field.node.unseen;
}

/** Undefined unless the latest look settles which field is meant. */
async function findInLatestLook(call: TabCall, argument: string): Promise<Target | undefined> {
  const { looks } = call.tab;
  const look = looks.latestOverview;
  const query = parseRowTarget(argument) ? undefined : parseQuery(argument);
  if (!look || !query) return undefined;
  const matches = matchQuery(look.realNodes, query);
  if (!isOneFieldAndItsLabel(matches) || !(await looks.hasSameContent(look))) return undefined;
  const target = await targetAmong(call, { look, matches }, query, { wantsField: true });
  return target instanceof AgentError ? undefined : { ...target, argument };
}

/** `timeoutMs` is how long to wait for a field that is not there yet. */
export async function resolveField(
  call: TabCall,
  argument: string,
  timeoutMs: number,
): Promise<Target> {
  const known = await findInLatestLook(call, argument);
  return known ?? resolveTarget(call, argument, { wantsField: true, timeoutMs });
}
