import { now } from './clock';
import type { Pending } from '../protocol/watcher';

/** One place in the page's code that starts work, known by its call stack. */
interface Source {
  starts: number;
  lastStart: number;
  /** Its rhythm: the time between its last two starts, or its delay. */
  gap: number;
  open: number;
  /** When its latest work ended, or is due to. */
  lastEnd: number;
  /** How often it has started again after ending, during this action. */
  rounds: number;
  /** It has been seen to run without an action. */
  runsByItself: boolean;
  /** It was running by itself before this action, which therefore did not set it off. */
  background: boolean;
  request: boolean;
}

export interface WorkKind {
  label: string;
  sureToEnd: boolean;
  /** For a timer: it is over once this has passed, so its callback needs no wrapping. */
  delay?: number;
  /** Requests repeat only when their URL does: a chain of different ones is progress. */
  url?: string;
}

interface Work extends WorkKind {
  source: Source;
  due?: number;
  repeating: boolean;
}

const MAX_SOURCES = 2_000;
/** A busy machine can make a clock miss several beats. */
const RHYTHM_SLACK_MS = 300;
/** A window that nobody closes, as after a page's own redirect, ends by itself. */
const ABANDONED_MS = 15_000;

/** Empty for what the agent could not wait for, such as a loop of animation frames. */
function labelFor({ label, sureToEnd, url }: WorkKind, repeats: boolean): string {
  if (repeats) return url === undefined ? '' : `${label} (repeating)`;
  return sureToEnd ? label : '';
}

/** Tells the work that an action set off from the work that the page does anyway. */
export class WorkTracker {
  /** Counts the ends of the action's work. */
  activity = 0;
  startedWork = false;
  requestEndedAt?: number;
  /** Loading counts as an action. */
  private activeUntil = now() + ABANDONED_MS;
  private tellEnd?: () => void;
  private readonly sources = new Map<string, Source>();
  private readonly pending = new Set<Work>();
  private readonly urlCounts = new Map<string, number>();

  /** Resolves when some of the action's work ends. Only the latest caller is told. */
  nextEnd(): Promise<void> {
    return new Promise((resolve) => (this.tellEnd = resolve));
  }

  get active(): boolean {
    return now() < this.activeUntil;
  }

  /** Records work that starts now. Returns the function that ends it, and whether the action set it off. */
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
      this.tellEnd?.();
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
      const keepsRhythm =
        source.open > 0 || now() - source.lastStart < source.gap * 2 + RHYTHM_SLACK_MS;
      if (!source.runsByItself || !keepsRhythm) this.sources.delete(key);
      source.background = source.starts > 1;
      source.rounds = 0;
    }
    this.urlCounts.clear();
    this.startedWork = false;
    this.requestEndedAt = undefined;
    this.activeUntil = Infinity;
  }

  /** The answer to a dialog is an action too, though the page could not be told beforehand. */
  resume(): void {
    if (!this.active) this.activeUntil = now() + ABANDONED_MS;
  }

  /** What still repeats when an action ends belongs to the page from then on. */
  end(): void {
    for (const { source, repeating } of this.pending) source.runsByItself ||= repeating;
    this.pending.clear();
    this.activeUntil = 0;
  }

  /** Timers fire in order, so any that was due before one of ours was set has fired by the time that ours does. */
  report(firedBefore: number): Pending[] {
    for (const work of this.pending)
      if (work.due !== undefined && work.due < firedBefore) this.pending.delete(work);
    return [...this.pending].map(({ label, sureToEnd, repeating, due, url }) => ({
      label: labelFor({ label, sureToEnd, url }, repeating),
      sureToEnd: sureToEnd && !repeating,
      dueInMs: due === undefined ? undefined : due - now(),
    }));
  }

  /** Whether the page, by itself, makes requests, or runs anything at least twice a second. */
  background(): { polling: boolean; ticking: boolean } {
    const sources = [...this.sources.values()].filter((source) => source.background);
    return {
      polling: sources.some(({ request }) => request),
      ticking: sources.some(({ gap }) => gap <= 600),
    };
  }
}
