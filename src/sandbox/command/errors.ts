import { AgentError, Failure } from '../../shared/text/errors';
import { text, word, type Wording } from '../../shared/text/text';

/** An invalid command line. Printed on stderr, as stock does. */
export class UsageError extends AgentError {}

/** The start of a suggested command for this browser. */
export function cliFor(session: string): Wording {
  return session === 'default' ? text`playwright-cli` : text`playwright-cli -s=${word(session)}`;
}

/** Uses stock's wording, since scripts match on it. */
export class NotOpenError extends AgentError {
  readonly headline: Wording;

  constructor(session: string) {
    const headline = text`The browser '${session}' is not open, please run open first`;
    super(headline, text`\n  ${cliFor(session)} open [params]`);
    this.headline = headline;
  }
}

export function loginLost(session: string): Failure {
  return new Failure(
    'LOGIN_LOST',
    text`The browser '${session}' is not open, and its login is gone: the sandbox has lost or pruned its saved state.`,
    text`Run \`${cliFor(session)} open <url>\`, and log in again.`,
  );
}
