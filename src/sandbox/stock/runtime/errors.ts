/**
 * Classifies Playwright's errors by their text, since they have no codes, and tidies them for the
 * agent.
 */
import { stripVTControlCharacters } from 'node:util';
import { AgentError, diskFailureOf, Failure, messageOf } from '../../../shared/text/errors';
import { indented, inline, text, type Wording } from '../../../shared/text/text';
import { isOwnFault, logFault } from '../../system/faults';
import type { Stock } from './boot';
import { isRef, stockWords } from './wording';

/**
 * Playwright prefixes an error with the name of the calling function, which here is one of ours.
 */
const CALLER_NAME = /(^|Error: |"error": ")(?:object|tab|proxy)\.\w+: /gm;
const STACK_FRAME = /\n +at .*(?::\d+\)?|<anonymous>\)?|\(index \d+\))(?: \{)?(?=\n|$)/g;
const JSON_COLOUR_CODE = /\\u001b\[[\d;]*m/g;
const ROUTINE_STEP = /- (waiting \d+ms|retrying|scrolling|done scrolling)/;
const AS_OUTSIDE_TEXT = { exempt: stockWords([]), mayBeCut: true };

/** An error without colour codes, stack frames and internal names. */
export function plainError(message: string): string {
  return stripVTControlCharacters(message.replace(JSON_COLOUR_CODE, ''))
    .replace(CALLER_NAME, '$1')
    .replace(STACK_FRAME, '')
    .trimEnd();
}

function partsOf(message: string): { headline: string; callLog?: string } {
  const [headline, ...rest] = plainError(message).split('\nCall log:\n');
  return { headline, callLog: rest.length ? rest.join('\n') : undefined };
}

/** Removes the lines that Playwright's call log repeats on every retry. */
function distinctSteps(callLog: string): string {
  const steps = callLog.split('\n').map((line) => line.replace(/^\s*(\d+ × |- )/, '  - '));
  return [...new Set(steps)].filter((step) => !ROUTINE_STEP.test(step)).join('\n');
}

export function errorText(message: string): Wording {
  const { headline, callLog } = partsOf(message);
  const head = indented(headline, AS_OUTSIDE_TEXT);
  if (callLog === undefined) return head;
  return text`${head}\nCall log:\n  ${indented(distinctSteps(callLog).trimStart(), AS_OUTSIDE_TEXT)}`;
}

export function asAgentError(error: unknown): AgentError {
  if (error instanceof AgentError) return error;
  return diskFailureOf(error) ?? new AgentError(errorText(String(error)));
}

/** Like `asAgentError`, but logs a bug in our own code and reports it as `INTERNAL_ERROR`. */
export function commandError(verb: string, error: unknown): AgentError {
  if (!isOwnFault(error) || diskFailureOf(error)) return asAgentError(error);
  logFault(`running ${verb}`, error);
  return new Failure('INTERNAL_ERROR', briefErrorText(error));
}

/** Errors from promises that nothing awaited, such as a handler that `run-code` left behind. */
export function takeUnhandledRejections({ backend }: Stock): Wording[] {
  return backend._context
    .drainPendingUnhandledRejections()
    .map((reason) => errorText(String(reason)));
}

export function briefErrorText(error: unknown): Wording {
  if (error instanceof AgentError) return error.text;
  return indented(partsOf(messageOf(error)).headline, AS_OUTSIDE_TEXT);
}

/** Why an action timed out, taken from Playwright's call log. */
export function obstacleIn(error: unknown): Wording {
  const { callLog = '' } = partsOf(messageOf(error));
  const cause = callLog.match(/element is (not|outside) .*|<.* intercepts pointer events/g)?.at(-1);
  return cause ? inline(cause, { ...AS_OUTSIDE_TEXT, maxChars: 200 }) : text`it did not answer`;
}

/** The error that stock gives for a missing target, with the same wording. */
export function notFoundError(selector: string): Error {
  return new Error(
    isRef(selector)
      ? `Ref ${selector} not found in the current page snapshot. Try capturing new snapshot.`
      : `"${selector}" does not match any elements.`,
  );
}

/** The missing ref or selector, if this is stock's "not found" error. */
export function missingTarget(error: unknown): { ref?: string; selector?: string } | undefined {
  const message = messageOf(error);
  const ref = /^Ref (\w+) not found in the current page snapshot/.exec(message)?.[1];
  const selector = /^"(.*)" does not match any elements/s.exec(message)?.[1];
  return ref === undefined && selector === undefined ? undefined : { ref, selector };
}

/** Whether the page closed while receiving the input, rather than before it was sent. */
export function closedByInput(error: unknown): boolean {
  const { headline, callLog } = partsOf(messageOf(error));
  if (error instanceof AgentError || !/has been closed/.test(headline)) return false;
  return callLog === undefined || /- performing \w+ action\s*$|action done/.test(callLog);
}

/** Whether the input was sent before the error, whatever Playwright waited for afterwards. */
export function wasSent(error: unknown): boolean {
  const { callLog = '' } = partsOf(messageOf(error));
  return /- performing \w+ action\s*$|navigations to finish\s*$|- navigated to .*\s*$/.test(
    callLog,
  );
}

/** What a screenshot was waiting for when it timed out. */
export function pictureStageIn(error: unknown): 'fonts' | 'element' | 'drawing' {
  const { callLog = '' } = partsOf(messageOf(error));
  if (/- waiting for fonts to load\.*\s*$/.test(callLog)) return 'fonts';
  const waitsForElement = /element is not |- waiting for (locator|getBy).*\s*$/.test(callLog);
  return waitsForElement ? 'element' : 'drawing';
}

function messageMatches(pattern: RegExp): (error: unknown) => boolean {
  return (error) => pattern.test(messageOf(error));
}

export function isTimeout(error: unknown): boolean {
  return error instanceof Error && error.name === 'TimeoutError';
}

export const isBadSelector = messageMatches(/pars|selector|Unknown engine/i);
export const isBlockedNavigation = messageMatches(/^[^\n]*?: net::ERR_BLOCKED_BY_CLIENT/);
export const isBadCertificate = messageMatches(/^[^\n]*?: net::ERR_CERT/);
export const needsClientCertificate = messageMatches(
  /^[^\n]*?: net::ERR_(BAD_)?SSL_CLIENT_AUTH_CERT/,
);
export const isMissingFromCache = messageMatches(/^[^\n]*?: net::ERR_CACHE_MISS/);
export const leadsToErrorPage = messageMatches(/net::ERR_(?!ABORTED)/);
export const mayMeanLoss = messageMatches(/crashed|has been closed/);
export const wasNavigatedAway = messageMatches(/context was destroyed|Cannot find context/);
