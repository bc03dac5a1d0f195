import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { isIP, type Socket } from 'node:net';
import { connect, createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { messageOf } from '../../../shared/text/errors';
import type { ClientCertificate } from '../../../shared/protocol/settings';
import type { Destination } from '../../command/origin-policy';
import { type NetworkPlace, trustFilesOf } from '../../session/network-env';

/**
 * Our proxy presents the client certificate to a site, and terminates the browser's TLS connection
 * as that site. Playwright's own support would disable certificate checks for every other site.
 */

const HTTP_1 = { ALPNProtocols: ['http/1.1'] };

function contextFor(given: ClientCertificate): SecureContext {
  const read = (path: string | undefined): Buffer | undefined =>
    path ? readFileSync(path) : undefined;
  return createSecureContext({
    cert: given.cert ?? read(given.certPath),
    key: given.key ?? read(given.keyPath),
    pfx: given.pfx ? Buffer.from(given.pfx, 'base64') : read(given.pfxPath),
    passphrase: given.passphrase,
  });
}

export class ClientCertificates {
  private readonly byOrigin = new Map<string, SecureContext>();
  private readonly identity?: SecureContext;

  constructor(place: NetworkPlace) {
    for (const given of place.settings.contextOptions?.clientCertificates ?? []) {
      try {
        this.byOrigin.set(given.origin, contextFor(given));
      } catch (error) {
        throw new Error(
          `The client certificate for ${given.origin} cannot be read: ${messageOf(error)}`,
        );
      }
    }
    const files = trustFilesOf(place);
    const pem = files && this.byOrigin.size ? readFileSync(files.proxyIdentity) : undefined;
    this.identity = pem && createSecureContext({ key: pem, cert: pem });
  }

  private contextAt({ host, port }: Destination): SecureContext | undefined {
    return this.byOrigin.get(new URL(`https://${host}:${port}`).origin);
  }

  isNeededFor(destination: Destination): boolean {
    return this.contextAt(destination) !== undefined;
  }

  /** Does the TLS handshake with the site. Rejects if the site's own certificate is not trusted. */
  async handshakeWithServer(socket: Socket, destination: Destination): Promise<TLSSocket> {
    const host = destination.host.replace(/^\[|\]$/g, '');
    const secureContext = this.contextAt(destination);
    const servername = isIP(host) ? undefined : host;
    const server = connect({ socket, host, servername, secureContext, ...HTTP_1 });
    await once(server, 'secureConnect');
    return server;
  }

  acceptBrowserTls(socket: Socket): TLSSocket {
    return new TLSSocket(socket, { isServer: true, secureContext: this.identity, ...HTTP_1 });
  }
}
