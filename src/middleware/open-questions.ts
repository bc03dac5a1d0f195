import { LRUCache } from 'lru-cache';
import type { Identity } from './identity';

const MAX_REMEMBERED = 5_000;

/**
 * LangGraph gives one answer to every call that is paused at that moment, and a chat shows only
 * the first. So a conversation has one open question at most. Calls that pause together run in one process.
 */
export class OpenQuestions {
  private readonly byConversation = new LRUCache<string, { key: string; subAgentRun?: string }>({
    max: MAX_REMEMBERED,
  });

  /** False while another call's question is open. */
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

  /** A host may answer a paused call without running it again. Once its model or the main one goes on, the question is over. */
  noteModelCall({ conversation, subAgent }: Identity): void {
    const open = this.byConversation.get(conversation);
    if (open && (!subAgent || subAgent.run === open.subAgentRun))
      this.byConversation.delete(conversation);
  }
}
