import { AgentError } from '../../contract/errors';
import type { TabCall } from '../daemon/call';
import { describeMatches, matchQuery, parseQuery, suggestions } from '../snapshot/query';
import { listMatches } from './huge-page';

const DEFAULT_QUERY_LIMIT = 20;

export async function query({ tab, step, command: { args, own } }: TabCall): Promise<void> {
  const parsed = parseQuery(args[0]);
  if (!parsed)
    throw new AgentError(
      `Cannot read the query ${args[0]}. Write 'role=button name="Save"', or 'name~="sav"' for any element with that text.`,
    );
  const limit = Number(own.limit ?? DEFAULT_QUERY_LIMIT);
  if (tab.isHuge) return step.say((await listMatches(tab, parsed, limit)).text);
  const { nodes } = await tab.snapshot();
  const matches = matchQuery(nodes, parsed);
  if (!matches.length)
    throw new AgentError(
      `No element matches ${args[0]}.\n${suggestions(nodes, parsed.role, parsed.name)}`,
    );

  const more =
    matches.length > limit
      ? [
          `(${matches.length - limit} more of ${matches.length}. Narrow the query, or raise --limit.)`,
        ]
      : [];
  step.say([...describeMatches(matches.slice(0, limit)), ...more].join('\n'));
}
