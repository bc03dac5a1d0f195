import { now } from './clock';
import type { Pending } from '../protocol/watcher';

/** A call site that starts work, identified by its stack trace. */
interface Source {
  starts: number;
  lastStart: number;
  /** Its period: the time between its last two starts, or its timer's delay. */
  gap: number;
  open: number;
  /** When its latest work ended, or is due to. */
  lastEnd: number;
  /** How often it has started again after ending, during this action. */
  rounds: number;
  /** It has started work while no action was running. */
  runsByItself: boolean;
  /** It was already repeating before this action, so the action did not start it. */
  background: boolean;
  request: boolean;
}

export interface WorkKind {
  label: string;
  sureToEnd: boolean;
  /** For a timer: it counts as finished after this delay, so its callback needs no wrapper. */
  delay?: number;
  /**
   * A request counts as repeating only if its URL repeats. A chain of different URLs is progress.
   */
  url?: string;
}

interface Work extends WorkKind {
  source: Source;
  due?: number;
  repeating: boolean;
}

const MAX_SOURCES = 2_000;
/** On a busy machine, a periodic timer can be this late. */
const PERIOD_SLACK_MS = 300;
/**
 * An action that the daemon never ends, such as the load after a redirect, expires after this long.
 */
const ABANDONED_MS = 15_000;

/** Empty for work that the agent could not wait for, such as an animation loop. */
function labelFor({ label, sureToEnd, url }: WorkKind, repeats: boolean): string {
  if (repeats) return url === undefined ? '' : `${label} (repeating)`;
  return sureToEnd ? label : '';
}

/** Separates the work that an action started from the page's background work. */
export class WorkTracker {
  /** How many pieces of the action's work have finished. */
  activity = 0;
  startedWork = false;
  requestEndedAt?: number;
  /** Loading counts as an action. */
  private activeUntil = now() + ABANDONED_MS;
  private resolveNextEnd?: () => void;
  private readonly sources = new Map<string, Source>();
  private readonly pending = new Set<Work>();
  private readonly urlCounts = new Map<string, number>();

  /** Resolves when a piece of the action's work finishes. A new call replaces the previous one. */
  nextEnd(): Promise<void> {
    return new Promise((resolve) => (this.resolveNextEnd = resolve));
  }

  get active(): boolean {
    return now() < this.activeUntil;
  }

  /** Records new work. `finish` ends it, and `foreground` says whether the action started it. */
  start(
    key: string,
    kind: WorkKind,
  ): { finish: (cancelled?: boolean) => void; foreground: boolean } {
    const time = now();
    const source = this.sourceFor(key, kind.url !== undefined);
    source.gap = Math.max(source.starts ? time - source.lastStart : 0, kind.delay ?? 0);
    source.starts += 1;
    source.lastStart = time;
    source.runsByItself ||= !this.active;
    if (source.lastEnd <= time + 1) source.rounds += 1;
    const due = kind.delay === undefined ? undefined : time + kind.delay;
    source.lastEnd = due ?? Infinity;
    if (due === undefined) source.open += 1;

    const foreground = this.active && !source.background;
    const work: Work = {
      ...kind,
      source,
      due,
      repeating: foreground && this.roundsOf(kind, source) >= 2,
    };
    if (foreground) this.pending.add(work);
    this.startedWork ||= foreground;
    const finish = (cancelled = false): void => {
      if (due === undefined) source.open -= 1;
      if (due === undefined || now() < due) source.lastEnd = cancelled ? Infinity : now();
      if (!this.pending.delete(work) || cancelled) return;
      this.activity += 1;
      this.resolveNextEnd?.();
      if (kind.url !== undefined && !work.repeating) this.requestEndedAt = now();
    };
    return { finish, foreground };
  }

  private roundsOf({ url }: WorkKind, source: Source): number {
    if (url === undefined) return source.rounds;
    const count = this.urlCounts.get(url) ?? 0;
    this.urlCounts.set(url, count + 1);
    return Math.min(count, source.rounds);
  }

  private sourceFor(key: string, request: boolean): Source {
    if (this.sources.size > MAX_SOURCES) this.sources.clear();
    const source = this.sources.get(key) ?? {
      starts: 0,
      lastStart: 0,
      gap: 0,
      open: 0,
      lastEnd: Infinity,
      rounds: 0,
      runsByItself: false,
      background: false,
      request,
    };
    this.sources.set(key, source);
    return source;
  }

  begin(): void {
    this.end();
    for (const [key, source] of this.sources) {
      const isStillRepeating =
        source.open > 0 || now() - source.lastStart < source.gap * 2 + PERIOD_SLACK_MS;
      if (!source.runsByItself || !isStillRepeating) this.sources.delete(key);
      source.background = source.starts > 1;
      source.rounds = 0;
    }
    this.urlCounts.clear();
    this.startedWork = false;
    this.requestEndedAt = undefined;
    this.activeUntil = Infinity;
  }

  /**
   * Starts tracking after a native dialog is answered, since the page cannot get `begin` while one
   * is open.
   */
  resume(): void {
    if (!this.active) this.activeUntil = now() + ABANDONED_MS;
  }

  /** Work that still repeats when the action ends becomes background work. */
  end(): void {
    for (const { source, repeating } of this.pending) source.runsByItself ||= repeating;
    this.pending.clear();
    this.activeUntil = 0;
  }

  /**
   * The action's pending work. Timers fire in order, so any that were due before the check began
   * have fired by now.
   */
  report(firedBefore: number): Pending[] {
    for (const work of this.pending)
      if (work.due !== undefined && work.due < firedBefore) this.pending.delete(work);
    return [...this.pending].map(({ label, sureToEnd, repeating, due, url }) => ({
      label: labelFor({ label, sureToEnd, url }, repeating),
      sureToEnd: sureToEnd && !repeating,
      dueInMs: due === undefined ? undefined : due - now(),
    }));
  }

  /**
   * Whether background work makes requests (`polling`), or runs about twice a second or more
   * (`ticking`).
   */
  background(): { polling: boolean; ticking: boolean } {
    const sources = [...this.sources.values()].filter((source) => source.background);
    return {
      polling: sources.some(({ request }) => request),
      ticking: sources.some(({ gap }) => gap <= 600),
    };
  }
}
