import { own, text, Wording } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { noMatchError, SeveralMatches } from '../actions/targets/match';
import { findMatches, resolveTarget } from '../actions/targets/resolve';
import { offerOfRows } from '../actions/targets/rows/name-row';
import { integerFlag } from '../command/declaration';
import { done, type Outcome, resultSection } from '../command/outcome';
import { describeMatches } from '../snapshot/matches';
import { named } from '../snapshot/naming';
import { parseQuery } from '../snapshot/query';
import { notFoundError } from '../stock/runtime/errors';
import { defineVerb } from './define';

const DEFAULT_LIMIT = 20;

function withOverflowNote(listed: Wording[], more: number, count: number): Outcome {
  const rest =
    more > 0 ? [text`(${more} more of ${count}. Narrow the query, or raise --limit.)`] : [];
  return done(resultSection(...listed, ...rest));
}

/** Lists the matches of a ref, a point, a row or a selector. */
async function listSelected(call: TabCall, target: string, limit: number): Promise<Outcome> {
  let selector: string;
  try {
    ({ selector } = await resolveTarget(call, target, { takesListed: true }));
  } catch (error) {
    if (error instanceof SeveralMatches) return done(resultSection(...error.listed));
    throw error;
  }
  const { locator } = await call.stock.locateUnchecked(selector);
  const count = await locator.count();
  if (!count) throw notFoundError(selector);
  const listed: Wording[] = [];
  const shown = Math.min(count, limit);
  for (let index = 0; index < shown; index++) {
    const found = await call.tab.looks.identify(locator.nth(index));
    if (!found) continue;
    const [node] = (await call.tab.looks.lookAt(locator.nth(index))).shownNodes;
    const isListed = node && Math.abs(node.id ?? 0) === found.id && node.ref;
    listed.push(
      ...(isListed
        ? describeMatches([node]).map(own)
        : [text`- ${named(found)}${own(node ? '' : ' (hidden)')}`]),
    );
  }
  return withOverflowNote(listed, count - shown, count);
}

export const query = defineVerb({
  name: 'query',
  help: {
    args: '<target>',
    summary: 'list the elements that match, with refs',
    details: 'Such as: role=button, role=button name="Save", name~="sav", row=SO-1090, .price, e7',
  },
  needsTab: true,
  kind: 'read',
  showsPage: true,
  resolvesOwnTargets: true,
  flags: { limit: integerFlag(`at most this many matches, ${DEFAULT_LIMIT} by default`) },

  async run(call) {
    const { tab, request } = call;
    const { limit = DEFAULT_LIMIT } = request.flags;
    const parsed = parseQuery(request.args[0]);
    if (!parsed) return listSelected(call, request.args[0], limit);
    const { look, matches } = await findMatches(tab, parsed, limit);
    if (!matches.length) throw noMatchError(look, parsed);
    const first = matches.slice(0, limit).map(({ node }) => node);
    const listed = describeMatches(look.shownFor(first), parsed.name).map(own);
    listed.push(...(await offerOfRows(call, look, first)));
    const count = Math.max(matches.length, look.unreadMatches && look.unreadMatches + limit);
    return withOverflowNote(listed, count - first.length, count);
  },
});
