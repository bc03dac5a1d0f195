import { Transform, type TransformCallback } from 'node:stream';

const END_OF_HEAD = '\r\n\r\n';
/** Chromium's own limit. */
const MAX_HEAD_BYTES = 4 * 1024 * 1024;

export interface RequestHead {
  method: string;
  /** An absolute URL, or for CONNECT a host and port. */
  target: string;
  version: string;
  /** As sent, decoded as Latin-1 so that every byte is preserved. */
  headerLines: string[];
}

export function encodeHead({ method, target, version, headerLines }: RequestHead): Buffer {
  return Buffer.from(
    [`${method} ${target} ${version}`, ...headerLines].join('\r\n') + END_OF_HEAD,
    'latin1',
  );
}

function decodeHead(bytes: Buffer): RequestHead {
  const [requestLine, ...headerLines] = bytes.toString('latin1').split('\r\n');
  const [method, target = '', version] = requestLine.split(' ');
  return { method, target, version, headerLines };
}

/** Chromium gives every HTTP/1 body a length. Everything after a CONNECT belongs to its tunnel. */
function bodyLength({ method, headerLines }: RequestHead): number {
  if (method === 'CONNECT') return Infinity;
  return Number(headerLines.find((line) => /^content-length:/i.test(line))?.split(':')[1] ?? 0);
}

/** Forwards the browser's stream to its proxy, passing each request head through `edit`. */
export class HeadEditor extends Transform {
  private unread: Buffer = Buffer.alloc(0);
  private bodyBytesLeft = 0;

  constructor(private readonly edit: (head: RequestHead) => Promise<Buffer>) {
    super();
  }

  override _transform(chunk: Buffer, _encoding: unknown, done: TransformCallback): void {
    this.unread = this.unread.length ? Buffer.concat([this.unread, chunk]) : chunk;
    this.passOn().then(() => done(), done);
  }

  private consume(length: number): Buffer {
    const taken = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(taken.length);
    return taken;
  }

  private async passOn(): Promise<void> {
    while (this.unread.length) {
      if (this.bodyBytesLeft > 0) {
        const body = this.consume(this.bodyBytesLeft);
        this.bodyBytesLeft -= body.length;
        this.push(body);
        continue;
      }
      const headLength = this.unread.indexOf(END_OF_HEAD);
      if (headLength < 0 && this.unread.length > MAX_HEAD_BYTES)
        throw new Error('The request has no end.');
      if (headLength < 0) return;
      const head = decodeHead(this.consume(headLength));
      this.consume(END_OF_HEAD.length);
      this.bodyBytesLeft = bodyLength(head);
      this.push(await this.edit(head));
    }
  }
}
