/**
 * Without root, Chromium reads extra certificate authorities only from an NSS database in the
 * user's home. Images seldom have NSS's `certutil`, so this writes the SQLite file directly.
 */
import type { Database } from 'sql.js';
import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fromBER, type Sequence } from 'asn1js';
import { packagePath } from '../package/files';

/** The column for each PKCS #11 attribute. NSS adds any missing columns itself. */
const COLUMNS = {
  class: 'a0',
  token: 'a1',
  private: 'a2',
  label: 'a3',
  value: 'a11',
  certificateType: 'a80',
  issuer: 'a81',
  serialNumber: 'a82',
  subject: 'a101',
  id: 'a102',
  serverTrust: 'ace536358',
  clientTrust: 'ace536359',
  codeTrust: 'ace53635a',
  emailTrust: 'ace53635b',
  stepUpApproved: 'ace536360',
  sha1: 'ace5363b4',
  md5: 'ace5363b5',
};
type Row = Partial<Record<keyof typeof COLUMNS, Uint8Array>>;

const hex = (digits: string): Buffer => Buffer.from(digits, 'hex');
const CERTIFICATE_CLASS = hex('00000001');
const TRUST_CLASS = hex('ce534353');
const X509_TYPE = hex('00000000');
const TRUSTED_PEER = hex('ce534351');
const TRUSTED_AUTHORITY = hex('ce534352');
const NOT_TRUSTED = hex('ce534353');
const YES = hex('01');
const NO = hex('00');

/** The three DER-encoded fields by which NSS looks up a certificate. */
function lookupFieldsOf(der: Buffer): Row {
  const [signedPart] = (fromBER(der).result as Sequence).valueBlock.value as Sequence[];
  const fields = signedPart.valueBlock.value;
  const startsWithVersion = fields[0].idBlock.isConstructed;
  const [serialNumber, , issuer, , subject] = fields
    .slice(startsWithVersion ? 1 : 0)
    .map((field) => field.valueBeforeDecodeView);
  return { serialNumber, issuer, subject };
}

function rowsFor({ raw, ca }: X509Certificate): Row[] {
  const hash = (algorithm: string): Buffer => createHash(algorithm).update(raw).digest();
  const { subject, ...issuerAndSerial } = lookupFieldsOf(raw);
  const sha1 = hash('sha1');
  const common = {
    ...issuerAndSerial,
    token: YES,
    private: NO,
    label: Buffer.from(sha1.toString('hex')),
  };
  const trust = {
    serverTrust: ca ? TRUSTED_AUTHORITY : TRUSTED_PEER,
    clientTrust: NOT_TRUSTED,
    codeTrust: NOT_TRUSTED,
    emailTrust: NOT_TRUSTED,
    stepUpApproved: NO,
  };
  return [
    {
      ...common,
      class: CERTIFICATE_CLASS,
      certificateType: X509_TYPE,
      value: raw,
      subject,
      id: sha1,
    },
    { ...common, ...trust, class: TRUST_CLASS, sha1, md5: hash('md5') },
  ];
}

/** A damaged database yields no rows: Chromium could not have read it either. */
function rowsIn(database: Database): Row[] {
  try {
    const [{ columns, values }] = database.exec('SELECT * FROM nssPublic');
    const names = Object.entries(COLUMNS);
    return values.map((row) =>
      Object.fromEntries(names.map(([name, column]) => [name, row[columns.indexOf(column)]])),
    );
  } catch {
    return [];
  } finally {
    database.close();
  }
}

/**
 * Builds a `cert9.db` that trusts these certificates for servers, and includes `imageDatabase`'s
 * rows.
 */
export async function certificateDatabase(pem: string, imageDatabase?: Buffer): Promise<Buffer> {
  const { default: loadSqlite } = await import('sql.js');
  const wasmBinary = new Uint8Array(readFileSync(packagePath('dist/sqlite.wasm'))).buffer;
  const sqlite = await loadSqlite({ wasmBinary });
  const database = new sqlite.Database();
  const names = Object.keys(COLUMNS) as (keyof Row)[];
  database.run(
    `CREATE TABLE nssPublic (id PRIMARY KEY UNIQUE ON CONFLICT ABORT, ${Object.values(COLUMNS).join(', ')})`,
  );

  const certificates = pem.split(/(?=-----BEGIN)/).map((block) => new X509Certificate(block));
  const imageRows = imageDatabase ? rowsIn(new sqlite.Database(imageDatabase)) : [];
  const insert = `INSERT INTO nssPublic VALUES (?${', ?'.repeat(names.length)})`;
  for (const [index, row] of [...certificates.flatMap(rowsFor), ...imageRows].entries())
    database.run(insert, [index + 1, ...names.map((name) => row[name] ?? null)]);
  const content = Buffer.from(database.export());
  database.close();
  return content;
}
