import { opensBrowser } from '../../shared/protocol/refusals';
import { maskOf } from '../../shared/secrets/credentials';
import { admit, admitAgent } from '../command/admit';
import { withPrivateFiles } from '../command/files';
import { Journal } from '../command/journal';
import { applyQuiet, failed } from '../command/outcome';
import { type Command, parseCommandLine } from '../command/parse';
import { render } from '../command/render';
import type { Format } from '../command/request';
import { carryOverBrowsers } from '../lifecycle/carry-over';
import { runnerFor } from '../lifecycle/choose-runner';
import { browserLost, browserWedged } from '../lifecycle/daemon-client';
import type { RunnerResult, Requester } from '../lifecycle/browser-runner';
import { endSpare } from '../lifecycle/end-browser';
import { refuseIfCancelled } from '../session/cancel';
import { refuseIfControlled } from '../session/control';
import { stateOf } from '../session/deployment';
import { Session } from '../session/session';
import type { Output } from '../session/wire';
import { commandError } from '../stock/runtime/errors';
import { catalogFor } from '../verbs';
import type { Verb } from '../verbs/define';
import { openBlankPage } from '../verbs/open';

/**
 * `daemonFailure` is an error code, set when client.bash already sent this command to a daemon that
 * then died or hung. Such a command must not run again.
 */
async function runCommand(
  requester: Requester,
  command: Command<Verb>,
  daemonFailure?: string,
): Promise<RunnerResult> {
  if (daemonFailure === 'BROWSER_LOST') throw browserLost();
  if (daemonFailure === 'BROWSER_WEDGED') throw browserWedged();
  const { deployment, caller } = requester;
  const { verb, request } = command;
  const session = Session.named(deployment, caller.conversation, request.session);
  refuseIfCancelled(deployment, caller);
  await carryOverBrowsers(requester);
  admit(verb, request, deployment.settings);
  admitAgent(verb, caller.agent, () => session.users);

  if (verb.endsBrowsers) {
    const affected =
      verb.endsBrowsers === 'all' ? Session.allOf(deployment, caller.conversation) : [session];
    affected.forEach(refuseIfControlled);
    if (!opensBrowser(verb.name)) await endSpare(session);
  }
  const runner = runnerFor(deployment.install);
  const withPaths = withPrivateFiles(command, { ...requester, cwd: process.cwd() });
  const invocation = { ...requester, ...command, request: withPaths, session };
  if (verb.startsBrowser && !session.launch) await openBlankPage(invocation, runner);
  return verb.launch ? verb.launch(invocation, runner) : runner.send(invocation);
}

/** Runs a command line that no running daemon took. Never rejects. */
export async function runCommandLine(
  requester: Requester,
  argv: string[],
  daemonFailure?: string,
): Promise<Output> {
  const { settings, install } = requester.deployment;
  const journalFor = (verbName: string): Journal =>
    new Journal(stateOf(requester.deployment), requester.caller, verbName);
  const finish = (answer: RunnerResult, format: Format, journal: Journal): Output => {
    if ('relayed' in answer) return answer.relayed;
    const mask = maskOf(settings);
    const output = render(answer, format, mask);
    journal.end(answer, output, mask);
    return output;
  };

  const sessionVariable = process.env.PLAYWRIGHT_CLI_SESSION ?? '';
  const catalog = catalogFor(install.cliDir, install.fallbackReason !== undefined);
  const parsed = parseCommandLine(argv, catalog, {
    sessionVariable,
    cliVersion: install.cliVersion,
  });
  if ('outcome' in parsed)
    return finish(parsed.outcome, parsed.format, journalFor(parsed.verbName));

  const { verb, request } = parsed;
  const journal = journalFor(verb.isUnknown ? '' : verb.name);
  // Do not mark `exec` as in progress: its program, such as a paused test, may outlast the call.
  if (verb.argsAre !== 'command') journal.begin();
  const answer = await runCommand(requester, parsed, daemonFailure).catch((error: unknown) =>
    failed(commandError(verb.name, error)),
  );
  return finish(
    'relayed' in answer ? answer : applyQuiet(answer, request),
    request.format,
    journal,
  );
}
