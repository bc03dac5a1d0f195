import { randomBytes } from 'node:crypto';
import type { Site } from '../bootstrap/site';
import { configFailure, settingsFor } from '../config/resolve';
import { MAIN_AGENT, OPEN_CAP_SEC, type Caller } from '../contract/caller';
import { digest } from '../contract/digest';
import { codeIn, Failure, type ErrorCode } from '../contract/errors';
import type { JournalEntry } from '../contract/journal';
import { redactor, secretsIn, type Redact } from '../contract/redact';
import type { Settings } from '../contract/settings';
import { stoppedAtPrefix, withPrefix } from '../shell/prefix';
import type { Reading } from '../shell/read-command';
import { emit, summarize, takeJournal, unreachedEntries } from './audit';
import { showCard } from './card';
import { SHELL_TOOL, type Host, type Identity } from './host';
import { capOutput } from './output-cap';
import { observeSetup } from './setup-observer';
import { failureMessage, resultText, withText } from './tool-result';
import type { ToolRequest } from './types';

/** Failures of the launcher that only an admin can mend. */
const ADMIN_CODES: ErrorCode[] = [
  'SANDBOX_NOT_PERSISTENT',
  'LIBRARIES_MISSING',
  'LAUNCH_FAILED',
  'DISK_FULL',
  'DISK_READ_ONLY',
  'REMOTE_REFUSED',
  'REMOTE_UNREACHABLE',
  'FAST_PATH_REQUIRED',
  'TOO_MANY_BROWSERS',
];

interface Prepared {
  settings: Settings;
  settingsId: string;
  redact: Redact;
}

function callerFor(
  { conversation, subAgent }: Identity,
  timeoutSec: unknown,
  audited: boolean,
): Caller {
  const asked = Math.floor(Number(timeoutSec));
  return {
    conversation: digest(conversation),
    agent: subAgent
      ? `${subAgent.name.replace(/[^\w-]/g, '').slice(0, 24) || 'agent'}-${digest(subAgent.name + subAgent.run, 6)}`
      : MAIN_AGENT,
    call: randomBytes(4).toString('hex'),
    openSec: asked >= 1 ? Math.min(asked, OPEN_CAP_SEC) : OPEN_CAP_SEC,
    audited,
  };
}

/** Runs the shell calls that use Playwright: set-up, prefix, one repair, then the cap and the audit. */
export class PlaywrightCalls {
  private readonly prepared = new Map<string, Promise<Prepared>>();

  constructor(private readonly host: Host) {}

  async run<Request extends ToolRequest, Result>(
    request: Request,
    reading: Reading,
    handler: (request: Request) => Result | Promise<Result>,
  ): Promise<Result> {
    const { host } = this;
    const started = Date.now();
    const identity = host.identify(request.runtime);
    let entries = unreachedEntries(reading.verbs);
    try {
      const failure = reading.refusal ?? configFailure(host.config);
      if (failure) throw failure;
      const site = await host.site(request.runtime);
      if (!site)
        throw new Failure(
          'SANDBOX_UNAVAILABLE',
          'This agent has no sandbox, so it has no browser.',
        );
      const outcome = await this.runIn(site, identity, request, reading, handler);
      entries = outcome.entries;
      return outcome.result;
    } catch (error) {
      // The handler's own errors, graph interrupts among them, are the host's to deal with.
      if (!(error instanceof Failure)) throw error;
      entries = unreachedEntries(reading.verbs, error.code);
      if (error !== reading.refusal) host.logger.warn(error.message);
      showCard(
        {
          id: request.toolCall.id ?? '',
          title: 'playwright-cli',
          status: 'fail',
          output: error.message,
        },
        request.runtime,
      );
      return failureMessage(request, error) as Result;
    } finally {
      emit(host, {
        type: 'playwright-cli.command',
        ...identity.actor,
        ...summarize(entries),
        durationMs: Date.now() - started,
      });
    }
  }

  private async runIn<Request extends ToolRequest, Result>(
    site: Site,
    identity: Identity,
    request: Request,
    reading: Reading,
    handler: (request: Request) => Result | Promise<Result>,
  ): Promise<{ result: Result; entries: JournalEntry[] }> {
    const { host } = this;
    const { settings, settingsId, redact } = await this.prepare(site.layout.workspace);
    const { toolCall } = request;
    const caller = callerFor(identity, toolCall.args.timeout_sec, host.auditor() !== undefined);
    const command = withPrefix(
      String(toolCall.args.command),
      site.layout.entry(settingsId),
      caller,
    );
    const capsTimeout =
      reading.onlyOpens && (toolCall.name === SHELL_TOOL || 'timeout_sec' in toolCall.args);
    const rewritten = {
      ...request,
      toolCall: {
        ...toolCall,
        args: {
          ...toolCall.args,
          command,
          ...(capsTimeout ? { timeout_sec: caller.openSec } : {}),
        },
      },
    };

    let ready: Promise<void> | undefined;
    const attempt = async (): Promise<Result> => {
      await (ready = host.bootstrapper.ensure(
        site,
        settings,
        settingsId,
        observeSetup(host, site, request, identity.actor),
        ready,
      ));
      request.runtime?.signal?.throwIfAborted();
      return handler(rewritten);
    };
    const stopped = (result: Result): boolean => stoppedAtPrefix(resultText(result) ?? '', caller);
    let result = await attempt();
    if (stopped(result)) result = await attempt();
    if (stopped(result)) {
      throw new Failure(
        'SANDBOX_NOT_PERSISTENT',
        `What was just installed in ${site.layout.root} is gone in the next call. The command did not run.`,
      );
    }

    const text = resultText(result) ?? '';
    const { output, entries } = caller.audited
      ? await takeJournal(text, site, caller)
      : { output: text, entries: [] };
    const code = codeIn(output);
    const shown = await capOutput(redact(output), host.config.values.maxOutputChars, site, caller);
    if (code && ADMIN_CODES.includes(code))
      host.logger.warn(redact(output.slice(output.indexOf(`[${code}]`))).slice(0, 600));
    const failed = /^Exit code \d|Command timed out after|\[Command failed with exit code/.test(
      output,
    );
    return {
      result: resultText(result) === undefined ? result : withText(result, shown),
      entries: entries.length || !failed ? entries : unreachedEntries(reading.verbs),
    };
  }

  private prepare(workspace: string): Promise<Prepared> {
    const settings = settingsFor(this.host.config, workspace);
    const prepared =
      this.prepared.get(workspace) ??
      this.host.bootstrapper
        .settingsId(settings)
        .then((settingsId) => ({ settings, settingsId, redact: redactor(secretsIn(settings)) }));
    this.prepared.set(workspace, prepared);
    return prepared;
  }
}
