import { AgentError, messageOf } from '../../contract/errors';
import type { TabCall } from '../daemon/call';
import { suggestions } from '../snapshot/query';
import { labelOf } from '../snapshot/tree';
import { tooLarge } from './huge-page';

/** Adds the way forward to stock's "not found" and "not editable". */
export async function explainMiss(
  { tab, caller, command }: TabCall,
  error: unknown,
): Promise<unknown> {
  const message = messageOf(error);
  if (command.verb.name.startsWith('fill') && message.includes('element is not editable'))
    return new AgentError(
      'Error: That field is read-only. If it is a picker, click it, then click your choice in what opens.',
    );
  const ref = /^Ref (\w+) not found in the current page snapshot/.exec(message)?.[1];
  const selector = /^"(.*)" does not match any elements/s.exec(message)?.[1];
  if (ref === undefined && selector === undefined) return error;
  if (tab.isHuge)
    return new AgentError(`Error: ${ref ?? selector} matches no element. ${tooLarge(tab)}`);
  const view = tab.viewOf(caller.agent);
  const was =
    ref &&
    [view.seen, view.listed]
      .flatMap((snapshot) => snapshot?.nodes ?? [])
      .find((node) => node.ref === ref);
  const { nodes } = await tab.freshSnapshot();
  if (selector !== undefined) {
    const words =
      [...selector.matchAll(/["']([^"']+)["']/g)].at(-1)?.[1] ??
      selector.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
    return new AgentError(`Error: ${message}\n${suggestions(nodes, undefined, words)}`);
  }
  const what = was ? ` It was ${was.role} ${JSON.stringify(labelOf(was).slice(0, 60))}.` : '';
  const next =
    'Use a ref from the latest result, a role query, or: playwright-cli snapshot --interactive-only';
  return new AgentError(
    `Error: Ref ${ref} not found in the current page snapshot.${what} ${next}\n${suggestions(nodes, was ? was.role : undefined, was ? labelOf(was) : undefined)}`,
  );
}
