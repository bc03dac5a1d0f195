import type { Settings } from '../shared/protocol/settings';
import { type Trust, trustNameOf } from '../shared/protocol/setup';
import { certificateDatabase } from './certificate-database';
import { fetchFile } from './fetch-file';
import { proxyIdentityFor } from './proxy-identity';
import type { Sandbox } from './sandbox';

const MAX_DATABASE_BYTES = 20 * 1024 * 1024;

/** Fetches the image's own NSS database, from either of the places where Chromium looks for it. */
async function imageDatabaseOf(sandbox: Sandbox): Promise<Buffer | undefined> {
  const places = '"$HOME/.pki" "${XDG_DATA_HOME:-$HOME/.local/share}/pki"';
  const { output } = await sandbox.execute(
    `for place in ${places}; do [ -s "$place/nssdb/cert9.db" ] && echo "$place/nssdb/cert9.db"; done`,
  );
  const path = /^\/.*cert9\.db$/m.exec(output)?.[0];
  return path ? fetchFile(sandbox, path, MAX_DATABASE_BYTES) : undefined;
}

export async function trustFor(settings: Settings, sandbox: Sandbox): Promise<Trust | undefined> {
  if (!trustNameOf(settings)) return undefined;
  const { caCertificates = '', contextOptions } = settings;
  const hosts = contextOptions?.clientCertificates?.map(({ origin }) => new URL(origin).hostname);
  const identity = hosts?.length ? proxyIdentityFor(hosts) : undefined;
  const pem = caCertificates + (identity?.certificate ?? '');
  const database = await certificateDatabase(pem, await imageDatabaseOf(sandbox));
  return {
    pem,
    database: database.toString('base64'),
    proxyIdentity: identity && identity.key + identity.certificate,
  };
}
