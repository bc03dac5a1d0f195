import { LRUCache } from 'lru-cache';
import { destinationOf, type Destination } from '../../command/origin-policy';

/** Chromium's name for each of Node's error codes. */
const CHROMIUM_NAMES: Record<string, string> = {
  ECONNREFUSED: 'ERR_CONNECTION_REFUSED',
  ECONNRESET: 'ERR_CONNECTION_RESET',
  ETIMEDOUT: 'ERR_CONNECTION_TIMED_OUT',
  ENOTFOUND: 'ERR_NAME_NOT_RESOLVED',
  EAI_AGAIN: 'ERR_NAME_NOT_RESOLVED',
  EHOSTUNREACH: 'ERR_ADDRESS_UNREACHABLE',
  ENETUNREACH: 'ERR_ADDRESS_UNREACHABLE',
  proxy: 'ERR_PROXY_CONNECTION_FAILED',
};
/** The generic errors that Chromium reports when our proxy cannot connect. */
const SEEN_THROUGH_PROXY = /ERR_(EMPTY_RESPONSE|TUNNEL_CONNECTION_FAILED|CONNECTION_RESET)/;
const URL_IN_TEXT = /(?:https?|wss?):\/\/[^\s/'"]+/;
const MAX_REMEMBERED = 500;

function chromiumNameOf(errorCode: string): string {
  if (/^ERR_SSL_.*ALERT/.test(errorCode)) return 'ERR_BAD_SSL_CLIENT_AUTH_CERT';
  if (/CERT|SIGNATURE/.test(errorCode)) return 'ERR_CERT_INVALID';
  return CHROMIUM_NAMES[errorCode] ?? 'ERR_CONNECTION_FAILED';
}

function keyOf({ host, port }: Destination): string {
  return `${host}:${port}`;
}

/** Remembers why our proxy's connections failed, so that errors name the real cause. */
export class ConnectionErrors {
  private readonly names = new LRUCache<string, string>({ max: MAX_REMEMBERED });

  note(destination: Destination, errorCode: string | undefined): void {
    // Setting undefined deletes the entry.
    this.names.set(keyOf(destination), errorCode && chromiumNameOf(errorCode));
  }

  /** Applies `correct` to an error's message, in place. */
  restoreCause(error: unknown): void {
    if (error instanceof Error) error.message = this.correct(error.message);
  }

  /** Replaces generic network errors with those that Chromium would report without our proxy. */
  correct(text: string): string {
    if (!this.names.size || !SEEN_THROUGH_PROXY.test(text)) return text;
    return text
      .split('\n')
      .map((line) => this.correctLine(line))
      .join('\n');
  }

  private correctLine(line: string): string {
    const destination = destinationOf(URL_IN_TEXT.exec(line)?.[0] ?? '');
    const name = destination && this.names.get(keyOf(destination));
    return name ? line.replace(SEEN_THROUGH_PROXY, name) : line;
  }
}
