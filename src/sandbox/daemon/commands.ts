import { decodeCaller } from '../../contract/caller';
import type { Text } from '../../contract/text';
import type { Browser } from '../browser/browser';
import type { Catalog } from '../command/catalog';
import { Journal } from '../command/journal';
import { parseCommandLine, type Command } from '../command/parse';
import type { Request } from '../command/request';
import { stateOf, type Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import type { Message, Output } from '../session/wire';
import { writeAtomic } from '../system/files';
import type { Verb } from '../verbs/define';
import type { Deployments } from './deployments';
import type { Job } from './job';
import { idleLimitMs, type Lifetime } from './lifetime';
import { runAndReport } from './report';

interface Parts {
  session: Session;
  browser: Browser;
  catalog: Catalog<Verb>;
  deployments: Deployments;
  lifetime: Lifetime;
  /** For the first command's result. */
  firstNotes: Text[];
}

/** Turns the messages that hold a command into jobs for the pipeline. */
export class Commands {
  private startingCall?: string;
  private readonly launch?: Launch;

  constructor(private readonly parts: Parts) {
    this.startingCall = parts.session.record?.call;
    this.launch = parts.session.launch;
  }

  take(message: Message, signal: AbortSignal): Promise<Output> | 'not taken' {
    const { browser, catalog, deployments, lifetime, firstNotes } = this.parts;
    const deployment = deployments.read(message.settingsFile);
    const command = deployment && this.commandIn(message, deployment);
    if (!command) return 'not taken';

    const { verb, syntax, request } = command;
    const caller = decodeCaller(message.caller);
    this.noteCall(caller.call);
    const call = {
      browser,
      request,
      caller,
      settings: deployment.settings,
      cwd: message.cwd,
      signal,
    };
    const job: Job = {
      verb,
      syntax,
      call,
      catalog,
      receivedAt: Date.now(),
      notes: firstNotes.splice(0),
    };
    const journal = new Journal(stateOf(deployment), caller, verb.isUnknown ? '' : verb.name);
    return lifetime.keepAwake(idleLimitMs(deployment, this.launch), () =>
      runAndReport(job, journal, deployments.currentMask),
    );
  }

  /** Undefined for a command line that is the launcher's to run, to answer or to refuse. */
  private commandIn(
    { op, argv, sessionVariable }: Message,
    { install }: Deployment,
  ): Command<Verb> | undefined {
    const { catalog, browser } = this.parts;
    if (op === 'request') {
      const request = JSON.parse(argv[0]) as Request;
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

  /** Serving a second shell call proves that this sandbox keeps processes. */
  private noteCall(call: string): void {
    if (!this.startingCall || call === this.startingCall) return;
    this.startingCall = undefined;
    writeAtomic(this.parts.session.file('revisited'), '');
  }
}
