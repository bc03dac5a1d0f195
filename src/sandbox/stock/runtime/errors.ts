/** Reads Playwright's errors, which have no codes, and makes them fit for an agent. */
import { stripVTControlCharacters } from 'node:util';
import { AgentError, diskFailureOf, Failure, messageOf } from '../../../shared/text/errors';
import { indented, inline, text, type Wording } from '../../../shared/text/text';
import { isOwnFault, logFault } from '../../system/faults';
import type { Stock } from './boot';
import { isRef, stockWords } from './wording';

/** Playwright starts an error with the function that called it, which here is one of ours. */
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

/** The call log repeats itself for as long as Playwright retried. */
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

/** The same for an error that has ended a command, where one of our own is logged. */
export function commandError(verb: string, error: unknown): AgentError {
  if (!isOwnFault(error) || diskFailureOf(error)) return asAgentError(error);
  logFault(`running ${verb}`, error);
  return new Failure('INTERNAL_ERROR', briefErrorText(error));
}

/** The errors of code that nothing waited for, such as a handler that `run-code` left behind. */
export function takeUnhandledRejections({ backend }: Stock): Wording[] {
  return backend._context
    .drainPendingUnhandledRejections()
    .map((reason) => errorText(String(reason)));
}

export function briefErrorText(error: unknown): Wording {
  if (error instanceof AgentError) return error.text;
  return indented(partsOf(messageOf(error)).headline, AS_OUTSIDE_TEXT);
}

/** Why Playwright timed out, which only its call log says. */
export function obstacleIn(error: unknown): Wording {
  const { callLog = '' } = partsOf(messageOf(error));
  const cause = callLog.match(/element is (not|outside) .*|<.* intercepts pointer events/g)?.at(-1);
  return cause ? inline(cause, { ...AS_OUTSIDE_TEXT, maxChars: 200 }) : text`it did not answer`;
}

/** In stock's own words. */
export function notFoundError(selector: string): Error {
  return new Error(
    isRef(selector)
      ? `Ref ${selector} not found in the current page snapshot. Try capturing new snapshot.`
      : `"${selector}" does not match any elements.`,
  );
}

/** The target that stock did not find, if that is what the error says. */
export function missingTarget(error: unknown): { ref?: string; selector?: string } | undefined {
  const message = messageOf(error);
  const ref = /^Ref (\w+) not found in the current page snapshot/.exec(message)?.[1];
  const selector = /^"(.*)" does not match any elements/s.exec(message)?.[1];
  return ref === undefined && selector === undefined ? undefined : { ref, selector };
}

/** The page closed while it was taking input, rather than before the input was sent. */
export function closedByInput(error: unknown): boolean {
  const { headline, callLog } = partsOf(messageOf(error));
  if (error instanceof AgentError || !/has been closed/.test(headline)) return false;
  return callLog === undefined || /- performing \w+ action\s*$|action done/.test(callLog);
}

/** The input was sent, whatever Playwright was waiting for afterwards. */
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

function says(pattern: RegExp): (error: unknown) => boolean {
  return (error) => pattern.test(messageOf(error));
}

export function isTimeout(error: unknown): boolean {
  return error instanceof Error && error.name === 'TimeoutError';
}

export const isBadSelector = says(/pars|selector|Unknown engine/i);
export const isBlockedNavigation = says(/^[^\n]*?: net::ERR_BLOCKED_BY_CLIENT/);
export const isBadCertificate = says(/^[^\n]*?: net::ERR_CERT/);
export const needsClientCertificate = says(/^[^\n]*?: net::ERR_(BAD_)?SSL_CLIENT_AUTH_CERT/);
export const isMissingFromCache = says(/^[^\n]*?: net::ERR_CACHE_MISS/);
export const leadsToErrorPage = says(/net::ERR_(?!ABORTED)/);
export const mayMeanLoss = says(/crashed|has been closed/);
export const wasNavigatedAway = says(/context was destroyed|Cannot find context/);
