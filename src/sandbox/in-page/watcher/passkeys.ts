/** A headless browser shows no prompt for a passkey, and either refuses at once or waits for minutes. */

import { prototypeOf } from './trap';

/** A virtual authenticator, as a test sets one up, has answered by then. */
const PATIENCE_MS = 400;
/** Any other error means that the page's request was wrong, or that the page has aborted it. */
const REFUSALS = ['NotAllowedError', 'NotSupportedError'];

/** Returns the function that tells, once, whether a prompt has been declined. */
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
        }, PATIENCE_MS);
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
    const news = hasDeclined || undefined;
    hasDeclined = false;
    return news;
  };
}
