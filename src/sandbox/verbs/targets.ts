import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError } from '../../contract/errors';
import type { Command } from '../command/command-line';
import type { TabCall } from '../daemon/call';
import { describeMatches, matchQuery, parseQuery, suggestions } from '../snapshot/query';
import { labelTarget } from './controls';
import { listMatches } from './huge-page';

const MAX_LISTED = 8;
/** The verbs for which a control's label does as well as the control. */
const WORKS_ON_LABEL = /^(click|dblclick|hover|check|uncheck|fill-form)$/;

export const isRef = (target: string): boolean => /^(f\d+)?e\d+$/.test(target);

/** A target for the one element that a role query matches, as a rule its ref. Any other target is stock's to read. */
export async function resolveTarget(
  { tab, step, command, signal }: TabCall,
  target: string,
): Promise<string> {
  const query = parseQuery(target);
  if (!query)
    return target.replace(/^\[?ref=(\w+)\]?$|^@(\w+)$/, (whole, a?: string, b?: string) =>
      isRef(a ?? b ?? '') ? ((a ?? b) as string) : whole,
    );
  if (tab.isHuge) {
    const { targets, text } = await listMatches(tab, query, MAX_LISTED);
    if (targets.length > 1)
      throw new AgentError(`Several elements match ${target}. Use one of these targets:\n${text}`);
    return targets[0];
  }
  for (
    const end = Date.now() + Number(command.own.timeout ?? 0);
    ;
    await sleep(50, undefined, { signal })
  ) {
    const { nodes } = await tab.snapshot();
    const found = matchQuery(nodes, query);
    // A drawn drop-down often keeps a native select, whose options are no targets.
    const drawn = found.filter(({ role, ref }) => ref || role !== 'option');
    const matches = drawn.length ? drawn : found;
    if (matches.length === 1) {
      const chosen =
        matches[0].ref ??
        (WORKS_ON_LABEL.test(command.verb.name) && (await labelTarget(step, matches[0])));
      if (chosen) return chosen;
    }
    if (matches.length > 1) {
      const more = matches.length > MAX_LISTED ? [`(${matches.length - MAX_LISTED} more)`] : [];
      throw new AgentError(
        [
          `${matches.length} elements match ${target}. Use one of their refs:`,
          ...describeMatches(matches.slice(0, MAX_LISTED)),
          ...more,
        ].join('\n'),
      );
    }
    if (Date.now() < end) continue;
    if (!matches.length)
      throw new AgentError(
        `No element matches ${target}.\n${suggestions(nodes, query.role, query.name)}`,
      );
    const { role, name, parent } = matches[0];
    if (role === 'option' && parent?.ref)
      throw new AgentError(
        `That is an option of a select. Run: playwright-cli select ${parent.ref} --label=${JSON.stringify(name)}`,
      );
    throw new AgentError(
      `${target} matches an element that has no size or takes no clicks. Click its label, or use a CSS selector.`,
    );
  }
}

/** The command with its role queries replaced by refs. `fill-form` resolves each of its own in turn. */
export async function resolveTargets(call: TabCall): Promise<Command> {
  const { command } = call;
  const args = [...command.args];
  for (const [index, name] of command.verb.own ? [] : command.verb.args.entries()) {
    if (/target$/i.test(name) && args[index] !== undefined)
      args[index] = await resolveTarget(call, args[index]);
  }
  return { ...command, args };
}
