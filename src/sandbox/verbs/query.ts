import { AgentError } from '../../contract/errors';
import { own, text } from '../../contract/text';
import { listMatches } from '../browser/huge-page';
import { integerFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { describeMatches, matchQuery, parseQuery } from '../snapshot/query';
import { defineVerb } from './define';
import { noMatchError } from './support/targets';

const DEFAULT_LIMIT = 20;

export const query = defineVerb({
  name: 'query',
  help: {
    args: '<query>',
    summary: 'list the elements that match, with refs',
    details: 'Queries: role=button, role=button name="Save", role=button name~="sav", name~="sav"',
  },
  needsTab: true,
  kind: 'read',
  showsPage: true,
  flags: { limit: integerFlag(`at most this many matches, ${DEFAULT_LIMIT} by default`) },

  async run({ tab, request: { args, flags } }) {
    const { limit = DEFAULT_LIMIT } = flags;
    const parsed = parseQuery(args[0]);
    if (!parsed) {
      throw new AgentError(
        text`Cannot read the query ${args[0]}. Write 'role=button name="Save"', or 'name~="sav"' for any element with that text.`,
      );
    }
    if (tab.isHuge) return done(resultSection((await listMatches(tab, parsed, limit)).list));

    const snapshot = await tab.snapshots.current();
    const matches = matchQuery(snapshot.realNodes, parsed);
    if (!matches.length) throw noMatchError(snapshot, parsed);
    const listed = describeMatches(snapshot.shownFor(matches.slice(0, limit))).map(own);
    const more = matches.length - limit;
    if (more > 0)
      listed.push(text`(${more} more of ${matches.length}. Narrow the query, or raise --limit.)`);
    return done(resultSection(...listed));
  },
});
