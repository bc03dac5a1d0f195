import { AgentError } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { integerFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { describeMatches } from '../snapshot/matches';
import { parseQuery } from '../snapshot/query';
import { defineVerb } from './define';
import { findMatches, noMatchError } from '../actions/targets/resolve';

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
    const { look, matches } = await findMatches(tab, parsed, limit);
    if (!matches.length) throw noMatchError(look, parsed);
    const first = matches.slice(0, limit).map(({ node }) => node);
    const listed = describeMatches(look.shownFor(first), parsed.name).map(own);
    const count = Math.max(matches.length, look.unreadMatches && look.unreadMatches + limit);
    const more = count - first.length;
    if (more > 0)
      listed.push(text`(${more} more of ${count}. Narrow the query, or raise --limit.)`);
    return done(resultSection(...listed));
  },
});
