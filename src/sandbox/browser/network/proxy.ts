/**
 * The proxy for all traffic of a browser that has an origin policy or client certificates. It
 * parses only requests, and forwards responses byte for byte. A proxy library would parse responses
 * by Node's rules, reject some that Chromium accepts, and answer a failed connection with its own
 * page.
 */
import type { LookupAddress } from 'node:dns';
import { on, once } from 'node:events';
import {
  type AddressInfo,
  connect,
  createServer,
  type LookupFunction,
  type Socket,
} from 'node:net';
import { Transform, type Writable } from 'node:stream';
import { connect as connectTls } from 'node:tls';
import { type Destination, destinationOf } from '../../command/origin-policy';
import { ClientCertificates } from './client-certificates';
import { type Admission, closeWhenInvalid, type Permit } from './permit';
import { encodeHead, HeadEditor, type RequestHead } from './proxy-requests';
import type { Ruling } from './ruling';

export interface ProxyRules {
  /** The write policy's decision, which is checked before `judge`. */
  admit?(destination: Destination): Admission;
  judge(destination: Destination): Promise<Ruling>;
  /** The upstream proxy, if this destination is reached through one. */
  nextProxy(destination: Destination, isTunnel: boolean): URL | undefined;
  certificates: ClientCertificates;
  /**
   * `errorCode` is Node's, `proxy` if the upstream proxy is unreachable, or undefined on success.
   */
  noteConnection(destination: Destination, errorCode: string | undefined): void;
}

/**
 * Delay before closing a tunnel. Chromium does not read a TLS alert from one that is already
 * closed.
 */
const TUNNEL_CLOSE_DELAY_MS = 200;
const NO_BYTES = Buffer.alloc(0);
const TUNNEL_IS_OPEN = 'HTTP/1.1 200 Connection established\r\n\r\n';

function destinationIn({ method, target }: RequestHead): Destination | undefined {
  return destinationOf(method === 'CONNECT' ? `http://${target}` : target);
}

/** Connect only to the addresses that were checked, which prevents DNS rebinding. */
function pinnedTo(addresses: LookupAddress[]): LookupFunction | undefined {
  if (!addresses.length) return undefined;
  return (_host, _options, done) => process.nextTick(done, null, addresses);
}

async function openSocket(
  { host, port }: Destination,
  addresses: LookupAddress[],
  secure: boolean,
): Promise<Socket> {
  const options = {
    host: host.replace(/^\[|\]$/g, ''),
    port,
    noDelay: true,
    autoSelectFamily: true,
    lookup: pinnedTo(addresses),
  };
  const socket = secure ? connectTls(options) : connect(options);
  await once(socket, secure ? 'secureConnect' : 'connect');
  return socket;
}

function forNextProxy(head: RequestHead, { username, password }: URL): Buffer {
  if (!username) return encodeHead(head);
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  return encodeHead({
    ...head,
    headerLines: [...head.headerLines, `Proxy-Authorization: Basic ${login}`],
  });
}

/** The request as Chromium would have sent it without a proxy. */
function forServer(head: RequestHead): Buffer {
  const target = head.target.replace(/^\w+:\/\/[^/?]*/, '') || '/';
  const headerLines = head.headerLines.map((line) => line.replace(/^Proxy-(Connection:)/i, '$1'));
  return encodeHead({ ...head, target, headerLines });
}

async function tunnelThrough(nextProxy: URL, socket: Socket, head: RequestHead): Promise<void> {
  socket.write(forNextProxy(head, nextProxy));
  let answer = '';
  for await (const [chunk] of on(socket, 'data', { close: ['close'] })) {
    answer += String(chunk);
    if (answer.includes('\r\n\r\n')) break;
  }
  if (!/^HTTP\/1\.\d 200/.test(answer)) throw new Error('The proxy opens no tunnel.');
}

/** One connection from the browser, which serves one destination. */
class Connection {
  private readonly editor = new HeadEditor((head) => this.edit(head));
  private destination?: Destination;
  private permit?: Permit;

  constructor(
    private readonly browser: Socket,
    private readonly rules: ProxyRules,
  ) {
    browser.on('error', () => undefined).pipe(this.editor);
    // The browser may still be sending, and closing a socket with unread data resets the
    // connection.
    this.editor.on('error', () => browser.unpipe().resume().end());
  }

  private async edit(head: RequestHead): Promise<Buffer> {
    const destination = destinationIn(head);
    if (!destination) throw new Error('This is no request for a proxy.');
    const isTunnel = head.method === 'CONNECT';
    const nextProxy = this.rules.nextProxy(destination, isTunnel);
    if (isTunnel && !this.destination && this.rules.certificates.isNeededFor(destination)) {
      this.joinInTls(await this.connectTo(destination, head), destination);
      return NO_BYTES;
    }
    if (!this.destination) this.join(await this.connectTo(destination, head), isTunnel);
    if (destination.host !== this.destination?.host || destination.port !== this.destination.port)
      throw new Error('Only the first destination was judged.');

    if (nextProxy) return forNextProxy(head, nextProxy);
    if (!isTunnel) return forServer(head);
    this.browser.write(TUNNEL_IS_OPEN);
    return NO_BYTES;
  }

  private join(server: Socket, isTunnel: boolean): void {
    this.editor.pipe(this.whilePermitted(server));
    server.pipe(this.browser, { end: !isTunnel });
    if (isTunnel)
      server.once('end', () => setTimeout(() => this.browser.end(), TUNNEL_CLOSE_DELAY_MS));
  }

  private joinInTls(server: Socket, destination: Destination): void {
    const { browser, rules } = this;
    // Under TLS 1.3, a site rejects a client certificate only after the handshake.
    server.on('error', ({ code }: NodeJS.ErrnoException) =>
      rules.noteConnection(destination, code),
    );
    browser.unpipe().write(TUNNEL_IS_OPEN);
    const decrypted = rules.certificates.acceptBrowserTls(browser).on('error', () => undefined);
    decrypted.once('close', () => server.destroy());
    decrypted.pipe(this.whilePermitted(server));
    server.pipe(decrypted);
  }

  /**
   * The stream that writes to the server. If there is a permit, data is dropped once it expires.
   */
  private whilePermitted(server: Socket): Writable {
    const { browser, permit } = this;
    if (!permit || server.destroyed) return server;
    const stopChecking = closeWhenInvalid(permit, () => {
      browser.destroy();
      server.destroy();
    });
    server.once('close', stopChecking);
    const gate = new Transform({
      transform: (chunk, _encoding, done) => done(null, permit.isValid() ? chunk : undefined),
    });
    gate.pipe(server);
    return gate;
  }

  private async dial(
    destination: Destination,
    addresses: LookupAddress[],
    head: RequestHead,
  ): Promise<Socket> {
    const { rules } = this;
    const isTunnel = head.method === 'CONNECT';
    const nextProxy = rules.nextProxy(destination, isTunnel);
    const wantsCertificate = isTunnel && rules.certificates.isNeededFor(destination);
    const reach = async (): Promise<Socket> => {
      if (!nextProxy) return openSocket(destination, addresses, false);
      try {
        const proxyAt = destinationOf(nextProxy.href) as Destination;
        const socket = await openSocket(proxyAt, [], nextProxy.protocol === 'https:');
        if (wantsCertificate) await tunnelThrough(nextProxy, socket, head);
        return socket;
      } catch {
        throw Object.assign(new Error('The next proxy cannot be used.'), { code: 'proxy' });
      }
    };
    const socket = await reach();
    return wantsCertificate ? rules.certificates.handshakeWithServer(socket, destination) : socket;
  }

  private async connectTo(destination: Destination, head: RequestHead): Promise<Socket> {
    const { browser, rules } = this;
    const admission = rules.admit?.(destination) ?? 'allowed';
    if (typeof admission === 'object') this.permit = admission;
    const verdict: Ruling =
      admission === 'refused' ? { rule: 'the policy on writes' } : await rules.judge(destination);
    if (verdict.rule !== undefined) {
      browser.write(
        `HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\nBlocked by ${verdict.rule}`,
      );
      throw new Error('The policy forbids it.');
    }
    let server: Socket;
    try {
      server = await this.dial(destination, verdict.addresses, head);
    } catch (error) {
      rules.noteConnection(destination, String((error as NodeJS.ErrnoException).code));
      // A plain HTTP request gets no response, since the browser would treat any response as the
      // page.
      if (head.method === 'CONNECT') browser.write('HTTP/1.1 502 Bad Gateway\r\n\r\n');
      throw error;
    }
    rules.noteConnection(destination, undefined);
    this.destination = destination;
    server.on('error', () => browser.resetAndDestroy());
    browser.once('close', () => server.destroy());
    if (browser.destroyed) server.destroy();
    return server;
  }
}

/** Resolves to the proxy's URL. */
export async function startProxy(rules: ProxyRules): Promise<string> {
  const server = createServer({ noDelay: true }, (socket) => new Connection(socket, rules));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
