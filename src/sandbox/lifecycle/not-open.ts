import type { AgentError } from '../../shared/text/errors';
import { loginLost, NotOpenError } from '../command/errors';
import { takeLostLogin } from '../session/open-marks';
import type { Invocation } from './browser-runner';

/** The error for a command that needs a browser and has none. */
export function notOpenError({ deployment, session, request }: Invocation): AgentError {
  return takeLostLogin(deployment, session)
    ? loginLost(request.session)
    : new NotOpenError(request.session);
}
