import { MAIN_AGENT } from '../../../shared/protocol/caller';
import type { Tab } from './tab';

const MAX_TRAIL_LENGTH = 20;

export interface SavedTrails {
  /** Each agent's tab ids in order of use. The last is its current tab. */
  trails: Record<string, string[]>;
  /** Sub-agents that are on the main agent's tab only because they have none of their own yet. */
  guests: string[];
}

/** Each agent's current tab and tab history. One agent's choice never moves another. */
export class Trails {
  private byAgent = new Map<string, string[]>();
  private guests = new Set<string>();

  /** The agents that have been on any tab. */
  get agents(): string[] {
    return [...this.byAgent.keys()];
  }

  private of(agent: string): string[] {
    return this.byAgent.get(agent) ?? [];
  }

  select(agent: string, tab: Tab): void {
    const earlier = this.of(agent).filter((id) => id !== tab.id);
    this.byAgent.set(agent, [...earlier.slice(-MAX_TRAIL_LENGTH), tab.id]);
    this.guests.delete(agent);
  }

  /** The agents that have been on this tab. */
  usersOf(tab: Tab): string[] {
    return this.agents.filter((agent) => this.of(agent).includes(tab.id));
  }

  /**
   * Whether the tab's owner has been on it. Any agent may take a popup that its owner never
   * selected.
   */
  isUsedByOwner(tab: Tab): boolean {
    return this.of(tab.owner).includes(tab.id);
  }

  isGuest(agent: string): boolean {
    return this.guests.has(agent);
  }

  /**
   * The agent's current tab, which may be closed. A new sub-agent starts on the main agent's tab.
   */
  currentId(agent: string): string | undefined {
    const start = this.of(MAIN_AGENT).at(-1);
    if (!this.of(agent).length && agent !== MAIN_AGENT && start) {
      this.byAgent.set(agent, [start]);
      this.guests.add(agent);
    }
    return this.of(agent).at(-1);
  }

  /** Returns the agent to its most recent tab that is still open. */
  fallBack(agent: string, open: Tab[]): void {
    const trail = this.of(agent).filter((id) => open.some((tab) => tab.id === id));
    if (trail.length) this.byAgent.set(agent, trail);
    const current = open.find(({ id }) => id === this.currentId(agent));
    // A sub-agent that returns to the main agent's tab is a guest again.
    if (agent !== MAIN_AGENT && current?.owner === MAIN_AGENT) this.guests.add(agent);
  }

  save(): SavedTrails {
    return { trails: Object.fromEntries(this.byAgent), guests: [...this.guests] };
  }

  restore({ trails, guests }: SavedTrails): void {
    this.byAgent = new Map(Object.entries(trails));
    this.guests = new Set(guests);
  }
}
