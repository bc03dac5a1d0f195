import type { Actor } from './types';

export interface Identity {
  actor: Actor;
  /** Stable across a conversation's turns, and shared with its sub-agents. */
  conversation: string;
  /** Identifies the agent within its team, so that it keeps its browser when its policy changes. */
  agent: string;
  /** The tenant, the team and the user. Absent unless the user is known to be a person. */
  owner?: string[];
  /** Absent for the main agent. `run` tells parallel runs of one sub-agent apart. */
  subAgent?: { name: string; run: string };
}
