import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer, type ServerOptions } from 'node:https';
import { join } from 'node:path';
import { tempDir } from './platform';

const NEW_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';

/** A private certificate authority. */
export function makeAuthority(name: string) {
  const cwd = tempDir();
  const openssl = (words: string) =>
    execFileSync('openssl', words.split(' '), { cwd, stdio: 'ignore' });
  const read = (file: string) => readFileSync(join(cwd, file), 'utf8');
  openssl(`req -x509 ${NEW_KEY} -subj /CN=${name} -keyout ca.key -out ca.pem`);
  return {
    pem: read('ca.pem'),
    issue(subject = 'IP:127.0.0.1') {
      writeFileSync(join(cwd, 'extensions'), `subjectAltName=${subject}`);
      openssl(`req ${NEW_KEY} -subj /CN=issued -keyout key.pem -out request.pem`);
      openssl(
        'x509 -req -in request.pem -CA ca.pem -CAkey ca.key -extfile extensions -out cert.pem',
      );
      return { key: read('key.pem'), cert: read('cert.pem') };
    },
  };
}

/** Starts a loopback HTTPS server that lasts until the test file ends, and resolves to its URL. */
export async function serveTls(options: ServerOptions, listener: RequestListener) {
  const server = createServer(options, listener).on('connection', (socket: any) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `https://127.0.0.1:${(server.address() as any).port}`;
}
