import { LRUCache } from 'lru-cache';
import { decodeCaller } from '../../shared/protocol/caller';
import type { Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import type { Browser } from '../browser/browser';
import type { Catalog } from '../command/catalog';
import { Journal } from '../command/journal';
import { type Command, parseCommandLine } from '../command/parse';
import type { CommandRequest } from '../command/request';
import { untilCancelled } from '../session/cancel';
import { type Deployment, stateOf } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import type { Message, Output } from '../session/wire';
import { logFault } from '../system/faults';
import { writeAtomic } from '../system/files';
import type { Verb } from '../verbs/define';
import { startExecution } from './execution';
import type { KnownSettings } from './known-settings';
import { idleLimitMs, type Lifetime } from './lifetime';
import { StepLog } from './record-step';
import { runAndReport } from './report';
import { stepRunnerFor } from './run-step';
import type { Client } from './server';

interface Dependencies {
  session: Session;
  browser: Browser;
  catalog: Catalog<Verb>;
  knownSettings: KnownSettings;
  lifetime: Lifetime;
  stepLog: StepLog;
  /** Start-up notes, which are printed with the first command's result. */
  firstNotes: Wording[];
}

/** Turns clients' command messages into executions, and runs them through the pipeline. */
export class Commands {
  private startingCall?: string;
  private readonly callStarts = new LRUCache<string, number>({ max: 50 });
  private readonly launch?: Launch;

  constructor(private readonly dependencies: Dependencies) {
    this.startingCall = dependencies.session.record?.call;
    this.launch = dependencies.session.launch;
  }

  take(message: Message, client: Client): Promise<Output> | 'not taken' {
    const { browser, catalog, knownSettings, lifetime, stepLog, firstNotes } = this.dependencies;
    const deployment = knownSettings.read(message.settingsFile);
    const command = deployment && this.commandIn(message, deployment);
    if (!command) return 'not taken';

    const { verb, syntax, request } = command;
    const caller = decodeCaller(message.caller);
    this.noteCall(caller.call);
    const journal = new Journal(stateOf(deployment), caller, verb.isUnknown ? '' : verb.name);
    const reporting = { stepLog, maskNow: () => knownSettings.currentMask };
    const run = (cancelled: AbortSignal): Promise<Output> => {
      const call: Call = {
        browser,
        request,
        caller,
        settings: deployment.settings,
        deployment,
        cwd: message.cwd,
        signal: AbortSignal.any([client.gone, cancelled]),
        printEarly: client.print,
        steps: stepRunnerFor(() => execution, reporting),
        endsAt: this.startOf(caller.call) + (caller.timeoutSec ?? Infinity) * 1000,
      };
      const execution = startExecution({ verb, syntax, call, catalog });
      execution.notices.push(...firstNotes.splice(0));
      return runAndReport(execution, journal, reporting);
    };
    return lifetime.keepAwake(idleLimitMs(deployment, this.launch), () =>
      untilCancelled(deployment, caller, run),
    );
  }

  /** Undefined if the launcher must handle this command line. */
  private commandIn(
    { op, argv, sessionVariable }: Message,
    { install }: Deployment,
  ): Command<Verb> | undefined {
    const { catalog, browser } = this.dependencies;
    if (op === 'request') {
      const request = JSON.parse(argv[0]) as CommandRequest;
      const syntax = catalog.syntax(request.verb);
      return syntax && { verb: catalog.verb(request.verb), syntax, request };
    }
    const parsed = parseCommandLine(argv, catalog, {
      sessionVariable,
      cliVersion: install.cliVersion,
    });
    if ('outcome' in parsed || parsed.verb.launch) return undefined;
    return parsed.request.session === browser.name ? parsed : undefined;
  }

  /** When the first command of this shell call arrived. */
  private startOf(call: string): number {
    const start = this.callStarts.get(call) ?? Date.now();
    this.callStarts.set(call, start);
    return start;
  }

  /**
   * Records that a second shell call reached us, which proves that the sandbox keeps background
   * processes alive.
   */
  private noteCall(call: string): void {
    if (!this.startingCall || call === this.startingCall) return;
    this.startingCall = undefined;
    try {
      writeAtomic(this.dependencies.session.file('revisited'), '');
    } catch (error) {
      logFault('noting a call', error);
    }
  }
}
