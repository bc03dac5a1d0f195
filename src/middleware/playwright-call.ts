import type { Workspace } from '../bootstrap/workspace';
import { configFailure, settingsFor } from '../config/resolve';
import type { Caller } from '../shared/protocol/caller';
import type { JournalEntry } from '../shared/protocol/journal';
import type { StateLayout } from '../shared/protocol/layout';
import { isGuarded, type Settings } from '../shared/protocol/settings';
import { secretsIn } from '../shared/secrets/credentials';
import { type Mask, maskFor } from '../shared/secrets/mask';
import { Failure, messageOf } from '../shared/text/errors';
import { text } from '../shared/text/text';
import { stoppedAtPrefix, withPrefix } from '../shell/prefix';
import type { CommandFacts } from '../shell/read-command';
import { type Afterword, withAfterword } from './afterword';
import {
  type Asking,
  askPerson,
  messageKeyOf,
  notePersonSteps,
  subjectOf,
  taskKeyOf,
  useEarlierReply,
} from './ask-person';
import { auditedEntries, emit, summarize, unreachedEntries } from './audit';
import { callerFor, turnOf } from './caller';
import { stopOnCancel } from './cancel';
import { cancelShellCard, restoreShellCard, showCard } from './card';
import { handOver, showPictures } from './file-cards';
import { type Host, SHELL_TOOL } from './host';
import type { Identity } from './identity';
import { isPause } from './interrupt';
import { maskOutput, takeJournal } from './journal';
import { requireWorkingRoute } from './live-view/route-check';
import { handOverKey, loginKeyFor } from './login-key';
import { capOutput } from './output-cap';
import { picturesIn, withPicturePaths } from './pictures';
import { observeSetup } from './setup-observer';
import { failureMessage, readShellResult, type ShellResult } from './shell-result';
import { SideChannel } from './side-channel';
import type { ToolRequest } from './types';

/** A shell call that uses Playwright. */
export interface ShellCall<Request extends ToolRequest, Result> {
  request: Request;
  /** The agent's command, without any prefix of ours. */
  command: string;
  facts: CommandFacts;
  handler: (request: Request) => Result | Promise<Result>;
}

/** What follows from the options for one workspace. */
interface Prepared {
  workspace: Workspace;
  settings: Settings;
  settingsId: string;
  mask: Mask;
  loginKey?: string;
}

/** The calls that a middleware has prefixed and is waiting for, and whether each is under a policy. */
const callsInProgress = new Map<string, { caller: Caller; isGuarded: boolean }>();

/** Where the host does not say which message a call came from, those that overlap came from one. */
function turnInProgress({ conversation, agent }: Caller): string | undefined {
  const callers = [...callsInProgress.values()].map(({ caller }) => caller);
  return callers.find((other) => other.conversation === conversation && other.agent === agent)
    ?.turn;
}

function rewrite<Request extends ToolRequest>(
  { request, command, facts }: ShellCall<Request, unknown>,
  entryScript: string,
  caller: Caller,
): Request {
  const { toolCall } = request;
  const args: ToolRequest['toolCall']['args'] = {
    ...toolCall.args,
    command: withPrefix(command, entryScript, caller),
  };
  const takesTimeout = toolCall.name === SHELL_TOOL || 'timeout_sec' in args;
  if (facts.onlyOpens && takesTimeout) args.timeout_sec = caller.openSec;
  return { ...request, toolCall: { ...toolCall, args } };
}

/** Runs the shell calls that use Playwright: set-up, prefix, one repair, then the cap and the audit. */
export class PlaywrightCalls {
  private readonly settingsIds = new Map<string, Promise<string>>();
  /** The keys of the calls that `askAhead` has seen. They must not pause once they run. */
  private readonly askedAhead = new Set<string>();

  constructor(private readonly host: Host) {}

  /** Where an agent has this middleware twice, the first one runs the call, unless only the second has a policy. */
  isLeftToOuterMiddleware(callId: string | undefined): boolean {
    const outer = callsInProgress.get(callId ?? '');
    if (!outer) return false;
    return outer.isGuarded || !isGuarded(settingsFor(this.host.config, '/'));
  }

  async run<Request extends ToolRequest, Result>(
    call: ShellCall<Request, Result>,
  ): Promise<Result> {
    const { host } = this;
    const { request, facts } = call;
    const started = Date.now();
    const identity = await host.identify(request.runtime);
    let entries = unreachedEntries(facts.verbs);
    let isPaused = false;
    try {
      const failure = facts.refusal ?? configFailure(host.config);
      if (failure) throw failure;
      const finished = await this.runInSandbox(call, identity);
      entries = finished.entries;
      return finished.result;
    } catch (error) {
      // The handler's own errors, graph interrupts among them, are the host's to deal with.
      isPaused = isPause(error);
      if (error instanceof TypeError || error instanceof RangeError)
        host.logger.warn(`Unexpected error in a shell call: ${error.stack}`);
      if (!(error instanceof Failure)) throw error;
      entries = unreachedEntries(facts.verbs, error.code);
      if (error !== facts.refusal) host.logger.warn(error.message);
      const id = request.toolCall.id ?? '';
      showCard(
        { id, title: 'playwright-cli', status: 'fail', output: error.message },
        request.runtime,
      );
      return failureMessage(request, error) as Result;
    } finally {
      const durationMs = Date.now() - started;
      if (!isPaused)
        void emit(host, {
          type: 'playwright-cli.command',
          ...identity.actor,
          ...summarize(entries),
          durationMs,
        });
    }
  }

  /**
   * Asks the person about a call that has not begun, and resolves to whether it had a question.
   * It throws only a pause. Any other fault is left for the call itself to report.
   */
  async askAhead(request: ToolRequest, facts: CommandFacts, mayPause: boolean): Promise<boolean> {
    const { host } = this;
    const subject = subjectOf(facts);
    const key = subject && messageKeyOf(request);
    if (!key || facts.refusal || configFailure(host.config)) return false;
    this.askedAhead.add(key);
    try {
      const { asking } = await this.connect(
        { request, facts },
        await host.identify(request.runtime),
      );
      // An agent may have this middleware twice, and the person is asked once.
      if (await useEarlierReply(asking, subject, key)) return true;
      return (await askPerson(asking, subject, { key, mayPause })) !== undefined;
    } catch (error) {
      if (isPause(error)) throw error;
      host.logger.warn(`The user could not be asked: ${messageOf(error)}`);
      // A reply may be waiting for this question, and no later one may take it.
      return true;
    }
  }

  private async runInSandbox<Request extends ToolRequest, Result>(
    call: ShellCall<Request, Result>,
    identity: Identity,
  ): Promise<{ result: Result; entries: JournalEntry[] }> {
    const { host } = this;
    const { prepared, caller, asking } = await this.connect(call, identity);
    const { workspace, settings, mask } = prepared;
    const reason = await this.askIfNeeded(call.facts, asking);

    caller.turn = turnOf(call.request) ?? turnInProgress(caller) ?? caller.call;
    caller.isAlone = call.facts.alone !== undefined;
    callsInProgress.set(caller.call, { caller, isGuarded: isGuarded(settings) });
    const { result, state } = await this.runWhenSetUp(call, prepared, caller, identity).finally(
      () => callsInProgress.delete(caller.call),
    );

    const record = await takeJournal(result.text, caller, { sandbox: workspace.sandbox, state });
    const warnings = new Set(record.entries.flatMap(({ warning }) => warning ?? []));
    for (const warning of warnings) host.logger.warn(warning);
    await notePersonSteps(asking, record.entries);
    for (const step of record.entries.flatMap(({ logins }) => logins ?? []))
      void emit(host, { type: 'playwright-cli.login', ...identity.actor, ...step });
    const shown = await capOutput(maskOutput(record, mask), {
      maxChars: host.config.values.maxOutputChars,
      workspace,
      file: `${state.logs(caller.conversation)}/result-${caller.call}.txt`,
      hasEnd: record.hasEnd,
    });
    const pictures = picturesIn(record.entries);
    const showing = { host, sandbox: workspace.sandbox, request: call.request };
    await showPictures(showing, pictures);
    const handedOver: Afterword['handedOver'] = [];
    for (const { shared } of record.entries) {
      if (shared) handedOver.push(await handOver(showing, shared));
    }
    const whole = withAfterword(shown, { entries: record.entries, handedOver, reason }, mask);
    await restoreShellCard(call.request, call.command, whole);
    const capped = result.withText(whole);
    return {
      result: pictures.length ? withPicturePaths(capped, call.request, pictures) : capped,
      entries: auditedEntries(record, call.facts.verbs),
    };
  }

  /** Makes what the host needs to reach the call's browser. A call that asks the person is set up at once. */
  private async connect(
    { request, facts }: { request: ToolRequest; facts: CommandFacts },
    identity: Identity,
  ): Promise<{ prepared: Prepared; caller: Caller; asking: Asking }> {
    const { host } = this;
    const prepared = await this.prepare(request, identity);
    const { workspace, settings, settingsId } = prepared;
    if (settings.viewUrl && facts.verbs.some((verb) => verb === 'view' || verb === 'handover'))
      await requireWorkingRoute(settings.viewUrl);
    const isAudited = host.auditor() !== undefined;
    const caller = callerFor(identity, request.toolCall.args.timeout_sec, isAudited);

    const channel = new SideChannel(
      workspace.sandbox,
      workspace.layout.entry(settingsId),
      caller,
      prepared.loginKey,
    );
    if (subjectOf(facts)) {
      const observer = observeSetup(host, workspace, request, identity.actor);
      await host.bootstrapper.ensure(workspace, settings, settingsId, observer);
    }
    return { prepared, caller, asking: { host, request, identity, settings, channel } };
  }

  /** Resolves to the person's reason, if they said no and gave one. */
  private async askIfNeeded(facts: CommandFacts, asking: Asking): Promise<string | undefined> {
    const subject = subjectOf(facts);
    if (!subject) return undefined;
    const key = messageKeyOf(asking.request);
    const earlier = key && (await useEarlierReply(asking, subject, key));
    if (earlier) return earlier.reason;
    if (key && this.askedAhead.has(key)) return undefined;
    const inTask = { key: taskKeyOf(asking.request), mayPause: true };
    return (await askPerson(asking, subject, inTask))?.reason;
  }

  /** The prefix stops a command before any of it has run, so it is safe to try again after a repair. */
  private async runWhenSetUp<Request extends ToolRequest, Result>(
    call: ShellCall<Request, Result>,
    { workspace, settings, settingsId, loginKey }: Prepared,
    caller: Caller,
    { actor }: Identity,
  ): Promise<{ result: ShellResult<Result>; state: StateLayout }> {
    const { host } = this;
    const { request, handler } = call;
    const rewritten = rewrite(call, workspace.layout.entry(settingsId), caller);
    let setUp: Promise<StateLayout> | undefined;
    for (let attempt = 1; attempt <= 2; attempt += 1) {
      const observer = observeSetup(host, workspace, request, actor);
      setUp = host.bootstrapper.ensure(workspace, settings, settingsId, observer, setUp);
      const state = await setUp;
      if (loginKey) await handOverKey(workspace.sandbox, state.keyPipe(caller.call), loginKey);
      const cancelling = {
        sandbox: workspace.sandbox,
        mark: state.cancelMark(caller.call),
        logger: host.logger,
        tellChat: () => cancelShellCard(request, call.command),
      };
      const result = readShellResult(
        await stopOnCancel(request.runtime?.signal, cancelling, () => handler(rewritten)),
      );
      if (!stoppedAtPrefix(result.text, caller)) return { result, state };
    }
    throw new Failure(
      'SANDBOX_NOT_PERSISTENT',
      text`What was just installed in ${workspace.layout.root} is gone in the next call. The command did not run.`,
    );
  }

  private async prepare({ runtime }: ToolRequest, identity: Identity): Promise<Prepared> {
    const { host, settingsIds } = this;
    const workspace = await host.workspace(runtime);
    if (!workspace)
      throw new Failure(
        'SANDBOX_UNAVAILABLE',
        text`This agent has no sandbox, so it has no browser.`,
      );
    const settings = settingsFor(host.config, workspace.path);
    // With secrets in the settings, making the id is slow by design.
    const settingsId = settingsIds.get(workspace.path) ?? host.bootstrapper.settingsId(settings);
    settingsIds.set(workspace.path, settingsId);
    const loginKey = await loginKeyFor(host.config, identity);
    const keys = loginKey ? [{ name: 'loginKey', value: loginKey.split(':')[1] }] : [];
    const mask = maskFor([...secretsIn(settings), ...keys]);
    return { workspace, settings, settingsId: await settingsId, mask, loginKey };
  }
}
