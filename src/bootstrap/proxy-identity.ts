/** Node can parse certificates but not create them, so this encodes the fields of RFC 5280. */
import { generateKeyPairSync, randomUUID, sign, X509Certificate } from 'node:crypto';
import * as asn1 from 'asn1js';
import ipaddr from 'ipaddr.js';

const ECDSA_WITH_SHA256 = '1.2.840.10045.4.3.2';
const COMMON_NAME = '2.5.4.3';
const ALTERNATIVE_NAMES = '2.5.29.17';
const [VERSION_TAG, DNS_NAME_TAG, EXTENSIONS_TAG, ADDRESS_TAG] = [0, 2, 3, 7];
const DAY_MS = 24 * 60 * 60_000;

const sequence = (...value: asn1.AsnType[]): asn1.Sequence => new asn1.Sequence({ value });
const identifier = (value: string): asn1.ObjectIdentifier => new asn1.ObjectIdentifier({ value });
const tagged = (tagNumber: number): object => ({ idBlock: { tagClass: 3, tagNumber } });

function alternativeName(host: string): asn1.Primitive {
  const bare = host.replace(/^\[|\]$/g, '');
  const [tag, bytes] = ipaddr.isValid(bare)
    ? [ADDRESS_TAG, ipaddr.parse(bare).toByteArray()]
    : [DNS_NAME_TAG, Buffer.from(bare)];
  return new asn1.Primitive({ ...tagged(tag), valueHex: Uint8Array.from(bytes) });
}

/**
 * Generates a key, and a self-signed certificate that is valid only for these hosts, both as PEM.
 */
export function proxyIdentityFor(hosts: string[]): { key: string; certificate: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
  const algorithm = sequence(identifier(ECDSA_WITH_SHA256));
  const label = new asn1.Utf8String({ value: `playwright-cli ${randomUUID()}` });
  const name = sequence(new asn1.Set({ value: [sequence(identifier(COMMON_NAME), label)] }));
  const inDays = (days: number): asn1.UTCTime =>
    new asn1.UTCTime({ valueDate: new Date(Date.now() + days * DAY_MS) });
  const names = new asn1.OctetString({ valueHex: sequence(...hosts.map(alternativeName)).toBER() });
  const extensions = sequence(sequence(identifier(ALTERNATIVE_NAMES), names));
  const fields = sequence(
    new asn1.Constructed({ ...tagged(VERSION_TAG), value: [new asn1.Integer({ value: 2 })] }),
    new asn1.Integer({ value: 1 }),
    algorithm,
    name,
    sequence(inDays(-30), inDays(3_650)),
    name,
    asn1.fromBER(publicKey.export({ type: 'spki', format: 'der' })).result,
    new asn1.Constructed({ ...tagged(EXTENSIONS_TAG), value: [extensions] }),
  );

  const signature = sign('sha256', Buffer.from(fields.toBER()), privateKey);
  const signed = sequence(fields, algorithm, new asn1.BitString({ valueHex: signature }));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }) as string,
    certificate: new X509Certificate(Buffer.from(signed.toBER())).toString(),
  };
}
