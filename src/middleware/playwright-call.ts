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
import { type Footer, withFooter } from './footer';
import {
  type AskContext,
  askPerson,
  messageKeyOf,
  reportLinksAndHolds,
  questionCommandIn,
  taskKeyOf,
  useEarlierReply,
} from './ask-person';
import { auditedEntries, emit, summarize, unreachedEntries } from './audit';
import { callerFor, turnOf } from './caller';
import { stopOnCancel } from './cancel';
import { cancelShellCard, restoreShellCard, showCard } from './chat-cards';
import { shareFile, showPictures } from './file-cards';
import { type Host, SHELL_TOOL } from './host';
import type { Identity } from './identity';
import { isPause } from './interrupt';
import { maskOutput, takeJournal } from './journal';
import { requireWorkingRoute } from './live-view/route-check';
import { sendLoginKey, loginKeyFor } from './login-key';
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

/** What is derived from the options for one workspace. */
interface Prepared {
  workspace: Workspace;
  settings: Settings;
  settingsId: string;
  mask: Mask;
  loginKey?: string;
}

/** The running calls, by id. Shared by all instances of the middleware in this process. */
const callsInProgress = new Map<string, { caller: Caller; isGuarded: boolean }>();

/**
 * A fallback for hosts that do not expose a call's message: an agent's concurrent calls are assumed
 * to come from the same one.
 */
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

/**
 * Runs the shell calls that use Playwright: sets up the sandbox, prefixes the command, retries once
 * after a repair, truncates the output and emits the audit event.
 */
export class PlaywrightCalls {
  private readonly settingsIds = new Map<string, Promise<string>>();
  /**
   * The question keys that `askAhead` has handled. Those calls must not pause again when they run.
   */
  private readonly askedAhead = new Set<string>();

  constructor(private readonly host: Host) {}

  /**
   * If an agent has this middleware twice, the outer one runs the call, unless only the inner one
   * has a policy.
   */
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
      // Only a `Failure` is handled here. Other errors, including graph interrupts, go to the host.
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
   * Asks the person before the tool call starts, and resolves to whether there was a question.
   * Throws only LangGraph's interrupt. The tool call reports any other error when it runs.
   */
  async askAhead(request: ToolRequest, facts: CommandFacts, mayPause: boolean): Promise<boolean> {
    const { host } = this;
    const questionCommand = questionCommandIn(facts);
    const key = questionCommand && messageKeyOf(request);
    if (!key || facts.refusal || configFailure(host.config)) return false;
    this.askedAhead.add(key);
    try {
      const { askContext } = await this.connect(
        { request, facts },
        await host.identify(request.runtime),
      );
      // If the agent has this middleware twice, the other instance may have asked already.
      if (await useEarlierReply(askContext, questionCommand, key)) return true;
      return (await askPerson(askContext, questionCommand, { key, mayPause })) !== undefined;
    } catch (error) {
      if (isPause(error)) throw error;
      host.logger.warn(`The user could not be asked: ${messageOf(error)}`);
      // Count it as asked: its reply may be pending, and a later question must not consume that.
      return true;
    }
  }

  private async runInSandbox<Request extends ToolRequest, Result>(
    call: ShellCall<Request, Result>,
    identity: Identity,
  ): Promise<{ result: Result; entries: JournalEntry[] }> {
    const { host } = this;
    const { prepared, caller, askContext } = await this.connect(call, identity);
    const { workspace, settings, mask } = prepared;
    const reason = await this.askIfNeeded(call.facts, askContext);

    caller.turn = turnOf(call.request) ?? turnInProgress(caller) ?? caller.call;
    caller.isAlone = call.facts.alone !== undefined;
    callsInProgress.set(caller.call, { caller, isGuarded: isGuarded(settings) });
    const { result, state } = await this.runWhenSetUp(call, prepared, caller, identity).finally(
      () => callsInProgress.delete(caller.call),
    );

    const record = await takeJournal(result.text, caller, { sandbox: workspace.sandbox, state });
    const warnings = new Set(record.entries.flatMap(({ warning }) => warning ?? []));
    for (const warning of warnings) host.logger.warn(warning);
    await reportLinksAndHolds(askContext, record.entries);
    for (const step of record.entries.flatMap(({ logins }) => logins ?? []))
      void emit(host, { type: 'playwright-cli.login', ...identity.actor, ...step });
    const shown = await capOutput(maskOutput(record, mask), {
      maxChars: host.config.values.maxOutputChars,
      workspace,
      file: `${state.logs(caller.conversation)}/result-${caller.call}.txt`,
      hasEnd: record.hasEnd,
    });
    const pictures = picturesIn(record.entries);
    const cardContext = { host, sandbox: workspace.sandbox, request: call.request };
    await showPictures(cardContext, pictures);
    const shareResults: Footer['shareResults'] = [];
    for (const { shared } of record.entries) {
      if (shared) shareResults.push(await shareFile(cardContext, shared));
    }
    const whole = withFooter(shown, { entries: record.entries, shareResults, reason }, mask);
    await restoreShellCard(call.request, call.command, whole);
    const capped = result.withText(whole);
    return {
      result: pictures.length ? withPicturePaths(capped, call.request, pictures) : capped,
      entries: auditedEntries(record, call.facts.verbs),
    };
  }

  /**
   * Prepares the caller and the side channel. If the call asks the person, this also sets up the
   * sandbox, which stores the question.
   */
  private async connect(
    { request, facts }: { request: ToolRequest; facts: CommandFacts },
    identity: Identity,
  ): Promise<{ prepared: Prepared; caller: Caller; askContext: AskContext }> {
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
    if (questionCommandIn(facts)) {
      const observer = observeSetup(host, workspace, request, identity.actor);
      await host.bootstrapper.ensure(workspace, settings, settingsId, observer);
    }
    return { prepared, caller, askContext: { host, request, identity, settings, channel } };
  }

  /** Resolves to the person's reason, if they rejected the action and gave one. */
  private async askIfNeeded(
    facts: CommandFacts,
    askContext: AskContext,
  ): Promise<string | undefined> {
    const questionCommand = questionCommandIn(facts);
    if (!questionCommand) return undefined;
    const key = messageKeyOf(askContext.request);
    const earlier = key && (await useEarlierReply(askContext, questionCommand, key));
    if (earlier) return earlier.reason;
    if (key && this.askedAhead.has(key)) return undefined;
    const inTask = { key: taskKeyOf(askContext.request), mayPause: true };
    return (await askPerson(askContext, questionCommand, inTask))?.reason;
  }

  /**
   * If the install is missing, the prefix exits before any of the command runs. That makes it safe
   * to repair and retry.
   */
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
      if (loginKey) await sendLoginKey(workspace.sandbox, state.keyPipe(caller.call), loginKey);
      const cancelOptions = {
        sandbox: workspace.sandbox,
        markerFile: state.cancelMark(caller.call),
        logger: host.logger,
        showCancelled: () => cancelShellCard(request, call.command),
      };
      const result = readShellResult(
        await stopOnCancel(request.runtime?.signal, cancelOptions, () => handler(rewritten)),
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
    // Cached, because the id is deliberately slow to compute when the settings contain secrets.
    const settingsId = settingsIds.get(workspace.path) ?? host.bootstrapper.settingsId(settings);
    settingsIds.set(workspace.path, settingsId);
    const loginKey = await loginKeyFor(host.config, identity);
    const keys = loginKey ? [{ name: 'loginKey', value: loginKey.split(':')[1] }] : [];
    const mask = maskFor([...secretsIn(settings), ...keys]);
    return { workspace, settings, settingsId: await settingsId, mask, loginKey };
  }
}
