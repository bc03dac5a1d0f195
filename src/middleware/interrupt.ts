/**
 * Pauses a LangGraph run with an approval card, in the format that the host and LangChain share.
 */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Reply } from '../shared/protocol/questions';
import { textOf } from './host';
import type { Runtime } from './types';

export interface ApprovalCard {
  name: string;
  args: Record<string, unknown>;
  description: string;
}

interface Decision {
  type?: string;
  message?: unknown;
}

type Interrupt = (value: unknown) => unknown;

/**
 * Finds LangGraph's `interrupt`. The host's copy may not resolve from this package, so the host's
 * entry script and working directory are tried too.
 */
function findInterrupt(runtime: Runtime | undefined): Interrupt | undefined {
  const fromRuntime = (runtime as { interrupt?: Interrupt } | undefined)?.interrupt;
  if (fromRuntime) return fromRuntime;
  for (const from of [__filename, process.argv[1], join(process.cwd(), 'index.js')]) {
    try {
      return (createRequire(from)('@langchain/langgraph') as { interrupt: Interrupt }).interrupt;
    } catch {
      // LangGraph is an optional peer dependency.
    }
  }
  return undefined;
}

export function isPause(error: unknown): boolean {
  return (error as { is_bubble_up?: boolean } | null)?.is_bubble_up === true;
}

/** Throws LangGraph's interrupt on the first call. After the run resumes, returns the answer. */
export function pauseWith(card: ApprovalCard, runtime: Runtime | undefined): Reply {
  const interrupt = findInterrupt(runtime);
  if (!interrupt) return { answer: 'cannot ask' };
  try {
    const reply = interrupt({
      actionRequests: [card],
      reviewConfigs: [{ actionName: card.name, allowedDecisions: ['approve', 'reject'] }],
    }) as (Decision & { decisions?: Decision[] }) | null;
    // In LangChain's `per_call` mode, the reply is the decision itself.
    const [decision, ...others] = reply?.decisions ?? [reply];
    if (decision?.type === 'approve' && !others.length) return { answer: 'yes' };
    return { answer: 'no', reason: textOf(decision?.message)?.trim() };
  } catch (error) {
    if (isPause(error)) throw error;
    return { answer: 'cannot ask' };
  }
}
