/** Classifies a step's error, so that the live view can explain it to a person. */
import type { StepProblem } from '../../../shared/protocol/steps';
import type { ErrorCode } from '../../../shared/text/error-codes';
import { type AgentError, Failure } from '../../../shared/text/errors';

const BY_CODE: Partial<Record<ErrorCode, StepProblem>> = {
  FORM_INVALID: 'formInvalid',
  WRITE_FAILED: 'writeFailed',
  WRITE_BLOCKED: 'blocked',
  ORIGIN_BLOCKED: 'blocked',
  POLICY_DENIED: 'blocked',
  SECRET_REFUSED: 'blocked',
  NOT_APPROVED: 'notApproved',
  PERSON_IN_CONTROL: 'personInControl',
  DEADLINE: 'timeout',
  PAGE_FROZEN: 'timeout',
  BROWSER_LOST: 'browserLost',
  BROWSER_WEDGED: 'browserLost',
  PAGE_RELOADED: 'browserLost',
  CERTIFICATE_UNTRUSTED: 'unreachable',
};

/** For errors that have no code. */
const BY_WORDING: [RegExp, StepProblem][] = [
  [/No element matches|does not match any elements|Ref \w+ not found|left the page/, 'notFound'],
  [/elements match/, 'ambiguous'],
  [/ is disabled/, 'disabled'],
  [/ is read-only/, 'readOnly'],
  [/ is hidden/, 'hidden'],
  [/ is covered by/, 'covered'],
  [/ is open\. Run/, 'dialogOpen'],
  [/net::ERR_/, 'unreachable'],
];

export function problemOf(error: AgentError): StepProblem | undefined {
  if (error instanceof Failure) return BY_CODE[error.code];
  // Ignore page text, which is quoted or inline. Keep Playwright's messages, which are indented.
  const words = error.text.parts.map((part) => {
    if (typeof part === 'string') return part;
    return part.form === 'indented' ? part.value : '';
  });
  const [headline] = words.join('').split('\n');
  return BY_WORDING.find(([pattern]) => pattern.test(headline))?.[1];
}
