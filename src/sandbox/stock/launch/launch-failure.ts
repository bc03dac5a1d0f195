import { AgentError, diskFailureIn, Failure } from '../../../shared/text/errors';
import type { Settings } from '../../../shared/protocol/settings';
import { inline, text } from '../../../shared/text/text';
import type { Launch } from '../../session/session';
import { plainError } from '../runtime/errors';
import { UNSUPPORTED_MARK } from '../runtime/support';

function headlineOf(logLines: string[]): string {
  const headline =
    logLines.findLast((line) => /^(\w*Error\b|\w+\.\w+: |error: )/.test(line)) ??
    logLines.find((line) => /[a-z]/i.test(line)) ??
    'It ended without a message.';
  return headline.replace(/^\w*Error: /, '');
}

export class SandboxFailure extends Failure {
  constructor() {
    super('LAUNCH_FAILED', text`Chromium's own sandbox cannot start here.`);
  }
}

/**
 * Turns the log of a daemon that failed to start into an error with a code, a cause and a remedy.
 */
export function launchFailure(rawLog: string, settings: Settings, launch: Launch): AgentError {
  const log = plainError(rawLog);
  const logLines = log.split('\n').map((line) => line.trim());
  const headline = headlineOf(logLines);
  const cause = inline(headline, { maxChars: 300 });

  const library = /error while loading shared libraries: ([^:\s]+)/.exec(log)?.[1];
  if (library || /missing (system )?dependencies/i.test(log)) {
    const missing = library ?? text`some system libraries`;
    return new Failure('LIBRARIES_MISSING', text`Chromium cannot start without ${missing}.`);
  }
  if (log.includes(UNSUPPORTED_MARK)) return new Failure('FAST_PATH_REQUIRED', cause);
  if (launch.mode === 'attach') {
    return new AgentError(
      text`Could not attach: ${cause}`,
      text`Check the name or endpoint, and that the test or browser is still running.`,
    );
  }
  if (settings.remoteBrowser) {
    const remote = text`remote browser at ${new URL(settings.remoteBrowser.endpoint).host}`;
    const status = /(?:status|error:|wss?:\S+) (40[137]|429|503)\b/.exec(log)?.[1];
    if (status === '429' || status === '503')
      return new Failure('REMOTE_BUSY', text`The ${remote} has no browser free (HTTP ${status}).`);
    return status
      ? new Failure('REMOTE_REFUSED', text`The ${remote} refused the login (HTTP ${status}).`)
      : new Failure('REMOTE_UNREACHABLE', text`Cannot connect to the ${remote}: ${cause}`);
  }

  if (
    /Chromium sandboxing failed|No usable sandbox|without --no-sandbox|sandbox.*(Operation not permitted|not configured)/i.test(
      log,
    )
  )
    return new SandboxFailure();
  const diskFailure = diskFailureIn(headline);
  if (diskFailure) return diskFailure;
  const stderrLine = logLines.find((line) => line.includes('[err]'))?.replace(/^.*\[err\] */, ' ');
  const detail = inline(stderrLine ?? '', { maxChars: 200 });
  const lacksBrowser = launch.flags.browser && /is not (installed|found)/.test(log);
  return new Failure(
    'LAUNCH_FAILED',
    text`The browser did not start: ${cause}${detail}`,
    lacksBrowser ? text`Run \`open\` without --browser to use Chromium.` : undefined,
  );
}
