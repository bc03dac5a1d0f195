import { LRUCache } from 'lru-cache';
import type { Identity } from './identity';

const MAX_REMEMBERED = 5_000;

/**
 * Allows one open question per conversation, because LangGraph gives the same answer to every
 * paused call while the chat shows only the first card. Memory is enough for this: calls that pause
 * together run in one process.
 */
export class OpenQuestions {
  private readonly byConversation = new LRUCache<string, { key: string; subAgentRun?: string }>({
    max: MAX_REMEMBERED,
  });

  /** Returns false if another call's question is open. */
  open({ conversation, subAgent }: Identity, key: string): boolean {
    const other = this.byConversation.get(conversation);
    if (other && other.key !== key) return false;
    this.byConversation.set(conversation, { key, subAgentRun: subAgent?.run });
    return true;
  }

  close({ conversation }: Identity, key: string): void {
    if (this.byConversation.get(conversation)?.key === key)
      this.byConversation.delete(conversation);
  }

  /**
   * A host may answer a paused call without rerunning it, so `close` is never called. The question
   * therefore also closes when the agent that asked, or the main agent, calls its model again.
   */
  noteModelCall({ conversation, subAgent }: Identity): void {
    const open = this.byConversation.get(conversation);
    if (open && (!subAgent || subAgent.run === open.subAgentRun))
      this.byConversation.delete(conversation);
  }
}
