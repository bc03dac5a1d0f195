/** A headless browser shows no prompt for a passkey, and waits for minutes. */

import { prototypeOf } from './trap';

/** A virtual authenticator, as a test sets one up, has answered by then. */
const PATIENCE_MS = 400;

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
          hasDeclined = true;
          declining.abort(new DOMException('The operation was not allowed.', 'NotAllowedError'));
        }, PATIENCE_MS);
        const signal = AbortSignal.any([
          declining.signal,
          ...(options.signal ? [options.signal] : []),
        ]);
        return (Reflect.apply(ask, self, [{ ...options, signal }]) as Promise<unknown>).finally(
          () => clearTimeout(timer),
        );
      },
    });
  }
  return () => {
    const news = hasDeclined || undefined;
    hasDeclined = false;
    return news;
  };
}
