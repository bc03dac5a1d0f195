import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError, messageOf } from '../../contract/errors';
import type { Command } from '../command/command-line';
import type { TabCall } from '../daemon/call';
import { describeMatches, matchQuery, parseQuery, suggestions } from '../snapshot/query';
import { labelOf } from '../snapshot/tree';
import { listMatches, tooLarge } from './huge-page';

export const ACTION_TIMEOUT = { timeout: 5_000 };
const MAX_LISTED = 8;

export const isRef = (target: string): boolean => /^(f\d+)?e\d+$/.test(target);

/** The ref of the one element that a role query matches. Any other target is stock's to read. */
export async function resolveTarget({ tab, command, signal }: TabCall, target: string): Promise<string> {
  const query = parseQuery(target);
  if (!query)
    return target.replace(/^\[?ref=(\w+)\]?$|^@(\w+)$/, (whole, a?: string, b?: string) =>
      isRef(a ?? b ?? '') ? ((a ?? b) as string) : whole,
    );
  if (tab.isHuge) {
    const { targets, text } = await listMatches(tab, query, MAX_LISTED);
    if (targets.length > 1) throw new AgentError(`Several elements match ${target}. Use one of these targets:\n${text}`);
    return targets[0];
  }
  for (const end = Date.now() + Number(command.own.timeout ?? 0); ; await sleep(50, undefined, { signal })) {
    const { nodes } = await tab.snapshot();
    const matches = matchQuery(nodes, query);
    if (matches.length === 1 && matches[0].ref) return matches[0].ref;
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
    if (!matches.length) throw new AgentError(`No element matches ${target}.\n${suggestions(nodes, query.role, query.name)}`);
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
    if (/target$/i.test(name) && args[index] !== undefined) args[index] = await resolveTarget(call, args[index]);
  }
  return { ...command, args };
}

/** Adds the way forward to stock's "not found". */
export async function explainMiss({ tab, caller }: TabCall, error: unknown): Promise<unknown> {
  const message = messageOf(error);
  const ref = /^Ref (\w+) not found in the current page snapshot/.exec(message)?.[1];
  const selector = /^"(.*)" does not match any elements/s.exec(message)?.[1];
  if (ref === undefined && selector === undefined) return error;
  if (tab.isHuge) return new AgentError(`Error: ${ref ?? selector} matches no element. ${tooLarge(tab)}`);
  const view = tab.viewOf(caller.agent);
  const was = ref && [view.seen, view.listed].flatMap((snapshot) => snapshot?.nodes ?? []).find((node) => node.ref === ref);
  const { nodes } = await tab.freshSnapshot();
  if (selector !== undefined) {
    const words = [...selector.matchAll(/["']([^"']+)["']/g)].at(-1)?.[1] ?? selector.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
    return new AgentError(`Error: ${message}\n${suggestions(nodes, undefined, words)}`);
  }
  const what = was ? ` It was ${was.role} ${JSON.stringify(labelOf(was).slice(0, 60))}.` : '';
  const next = 'Use a ref from the latest result, a role query, or: playwright-cli snapshot --interactive-only';
  return new AgentError(
    `Error: Ref ${ref} not found in the current page snapshot.${what} ${next}\n${suggestions(nodes, was ? was.role : undefined, was ? labelOf(was) : undefined)}`,
  );
}
