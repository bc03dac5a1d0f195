/** Pauses a LangGraph run with the approval card that the host and LangChain both draw. */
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

/** The host's own copy may be out of this package's reach, so it is looked for from the host's folder too. */
function findInterrupt(runtime: Runtime | undefined): Interrupt | undefined {
  const given = (runtime as { interrupt?: Interrupt } | undefined)?.interrupt;
  if (given) return given;
  for (const from of [__filename, process.argv[1], join(process.cwd(), 'index.js')]) {
    try {
      return (createRequire(from)('@langchain/langgraph') as { interrupt: Interrupt }).interrupt;
    } catch {
      // It is an optional peer.
    }
  }
  return undefined;
}

export function isPause(error: unknown): boolean {
  return (error as { is_bubble_up?: boolean } | null)?.is_bubble_up === true;
}

/** Throws LangGraph's pause. When the run is resumed and this is called again, it returns the answer. */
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
