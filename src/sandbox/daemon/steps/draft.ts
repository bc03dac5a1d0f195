/** Collects what a step's replay needs while its command runs, since much of it is gone afterwards. */
import { AgentError } from '../../../shared/text/errors';
import type { StepRecorder } from '../../actions/call';
import type { WaitingWrite } from '../../browser/network/write-guard';
import type { CommandRequest } from '../../command/request';
import type { UsedRecord } from '../../session/steps';
import type { Look } from '../../snapshot/look';
import { deadlineMs } from '../../system/deadlines';
import { isOwnFault, logFault } from '../../system/faults';
import { valueOr } from '../../system/waiting';
import type { Execution } from '../execution';
import type { LeasedCall } from '../lease-tab';
import { lastingNameOf, resolveTabName } from './tabs';
import { lastingTargetOf } from './target';
import { usedRecordOf } from './used-record';

export const TAB_VERBS = /^tab-(select|close)$/;

const PICKS_RECORD = /^(click|dblclick|check|uncheck)$/;

/** A page that cannot be read for the record of a step does not fail that step. */
function ifReadable<T>(reading: Promise<T>): Promise<T | undefined> {
  const caught = reading.catch((error: unknown) => {
    if (isOwnFault(error)) logFault('naming a target', error);
    return undefined;
  });
  return valueOr<T | undefined>(undefined, deadlineMs('LOOK'), caught);
}

export class StepDraft implements StepRecorder {
  /** For each argument that named an element: a target that will find it in a replay, if there is one. */
  readonly targets = new Map<string, string | undefined>();
  /** Present if the command names a tab. `name` is absent if a replay could not find that tab. */
  tab?: { name?: string; isCurrent: boolean };
  /** A navigation's absolute URL. */
  url?: string;
  lookBefore?: Look;
  record?: UsedRecord;
  keptArgs?: string[];
  pageTurns?: { target: string; code: string[] };

  constructor(
    /** As the agent typed it, before its files were given their private folders. */
    readonly request: CommandRequest,
    readonly waitingBefore: WaitingWrite[],
    private readonly isRead: boolean,
  ) {}

  async nameTarget(...[call, element]: Parameters<StepRecorder['nameTarget']>): Promise<void> {
    const { argument } = element;
    const isStep = !this.isRead || this.request.flags.next !== undefined;
    if (!isStep || argument === undefined || this.targets.has(argument)) return;
    const target = await ifReadable(lastingTargetOf(call, element));
    this.targets.set(argument, target);
    if (!PICKS_RECORD.test(this.request.verb)) return;
    const record = await ifReadable(usedRecordOf(call, element));
    this.record ??= record && { ...record, target };
  }

  keepOnly(args: string[]): void {
    this.keptArgs = args;
  }

  notePageTurn(target: string, code: string): void {
    this.pageTurns ??= { target, code: [] };
    this.pageTurns.code.push(code);
  }

  /** Call it once the command has its tab. */
  attachTo(call: LeasedCall): LeasedCall {
    this.url = call.url;
    this.lookBefore = call.tab.looks.latestOverview;
    return { ...call, recorder: this };
  }
}

const drafts = new WeakMap<Execution, StepDraft>();

/** Undefined for a command that was refused at once. */
export function draftOf(execution: Execution): StepDraft | undefined {
  return drafts.get(execution);
}

/** If the command names a tab, resolves that name to an id, and notes the name to use in a replay. */
function noteTab({ verb, call }: Execution, draft: StepDraft): void {
  const { request, browser, caller } = call;
  const flag = request.flags.tab as string | undefined;
  const typed = flag ?? (TAB_VERBS.test(verb.name) ? request.args[0] : undefined);
  if (typed === undefined) return;
  const name = resolveTabName(call, typed);
  call.request = flag
    ? { ...request, flags: { ...request.flags, tab: name } }
    : { ...request, args: [name] };
  try {
    const tab = browser.tabs.find(name);
    const isCurrent = tab === browser.tabs.current(caller.agent);
    draft.tab = { name: lastingNameOf(call, tab), isCurrent };
  } catch (error) {
    // The command itself reports that there is no such tab.
    if (!(error instanceof AgentError)) throw error;
  }
}

export function beginStep(execution: Execution): StepDraft {
  const { verb, call } = execution;
  const waiting = [...(call.browser.writes?.waiting ?? [])];
  const draft = new StepDraft(call.request, waiting, verb.needsTab && verb.kind === 'read');
  drafts.set(execution, draft);
  noteTab(execution, draft);
  return draft;
}
