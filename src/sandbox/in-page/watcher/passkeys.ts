/** A headless browser shows no prompt for a passkey, and either refuses at once or waits for minutes. */

import { prototypeOf } from './trap';

/** Long enough for a test's virtual authenticator to answer. */
const TIMEOUT_MS = 400;
/** Any other error means that the page's request was wrong, or that the page has aborted it. */
const REFUSALS = ['NotAllowedError', 'NotSupportedError'];

/** Returns a function that reports a declined prompt, once. */
export function declinePasskeys(): () => true | undefined {
  let hasDeclined = false;
  const credentials = prototypeOf('CredentialsContainer') as
    Record<string, (options: object) => Promise<unknown>> | undefined;
  for (const name of credentials ? ['get', 'create'] : []) {
    const owner = credentials as NonNullable<typeof credentials>;
    owner[name] = new Proxy(owner[name], {
      apply(ask, self, [options]: [CredentialRequestOptions | undefined]) {
        // With `conditional`, a passkey is only offered among a field's suggestions.
        if (!options?.publicKey || options.mediation === 'conditional')
          return Reflect.apply(ask, self, [options]);
        const declining = new AbortController();
        const timer = setTimeout(() => {
          declining.abort(new DOMException('The operation was not allowed.', 'NotAllowedError'));
        }, TIMEOUT_MS);
        const signal = AbortSignal.any([
          declining.signal,
          ...(options.signal ? [options.signal] : []),
        ]);
        const answer = Reflect.apply(ask, self, [{ ...options, signal }]) as Promise<unknown>;
        return answer
          .catch((error: unknown) => {
            if (error instanceof DOMException && REFUSALS.includes(error.name)) hasDeclined = true;
            throw error;
          })
          .finally(() => clearTimeout(timer));
      },
    });
  }
  return () => {
    const result = hasDeclined || undefined;
    hasDeclined = false;
    return result;
  };
}
