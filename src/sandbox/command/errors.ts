import { AgentError, Failure } from '../../shared/text/errors';
import { text, word, type Wording } from '../../shared/text/text';

/** A wrong command line. Like stock, we print it on stderr. */
export class UsageError extends AgentError {}

/** How to address this browser in a suggested command. */
export function cliFor(session: string): Wording {
  return session === 'default' ? text`playwright-cli` : text`playwright-cli -s=${word(session)}`;
}

/** It reads as stock's does, since scripts look for these words. */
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
