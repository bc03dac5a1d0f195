import { AgentError, diskFailure, Failure } from '../../contract/errors';
import { redactor, secretsIn } from '../../contract/redact';
import type { Settings } from '../../contract/settings';
import { plainError } from '../command/error-output';
import type { Launch } from '../session/session';

export const UNSUPPORTED_MARK = 'Unsupported Playwright version:';

/** Turns a daemon's dying words into a code, a cause and a remedy. */
export function launchFailure(log: string, settings: Settings, launch?: Launch): AgentError {
  const text = redactor(secretsIn(settings))(plainError(log));
  const lines = text.split('\n').map((line) => line.trim());
  const headline =
    lines.findLast((line) => /^(\w*Error\b|\w+\.\w+: |error: )/.test(line)) ??
    lines.find((line) => /[a-z]/i.test(line)) ??
    'It ended without a message.';
  const cause = headline.replace(/^\w*Error: /, '').slice(0, 300);

  const library = /error while loading shared libraries: ([^:\s]+)/.exec(text)?.[1];
  if (library || /missing (system )?dependencies/i.test(text))
    return new Failure(
      'LIBRARIES_MISSING',
      `Chromium cannot start without ${library ?? 'some system libraries'}.`,
    );
  if (text.includes(UNSUPPORTED_MARK)) return new Failure('FAST_PATH_REQUIRED', cause);
  if (launch?.mode === 'attach')
    return new AgentError(
      `Could not attach: ${cause}\nCheck the name or endpoint, and that the test or browser is still running.`,
    );
  if (settings.remoteBrowser) {
    const { host } = new URL(settings.remoteBrowser.endpoint);
    const status = /(?:status|error:|wss?:\S+) (40[137])\b/.exec(text)?.[1];
    return status
      ? new Failure(
          'REMOTE_REFUSED',
          `The remote browser at ${host} refused the login (HTTP ${status}).`,
        )
      : new Failure(
          'REMOTE_UNREACHABLE',
          `Cannot connect to the remote browser at ${host}: ${cause}`,
        );
  }
  const complaint = lines
    .find((line) => line.includes('[err]'))
    ?.replace(/^.*\[err\] */, '')
    .slice(0, 200);
  const remedy =
    launch?.flags.browser && /is not (installed|found)/.test(text)
      ? 'Run `open` without --browser to use Chromium.'
      : undefined;
  return (
    diskFailure(headline) ??
    new Failure(
      'LAUNCH_FAILED',
      `The browser did not start: ${[cause, complaint].filter(Boolean).join(' ')}`,
      remedy,
    )
  );
}
