import * as v from 'valibot';
import { isCredentialHeader } from '../shared/secrets/credentials';
import { isLocale, isTimeZone } from '../shared/protocol/regions';
import type { ClientCertificate, ContextOptions } from '../shared/protocol/settings';
import { pemBlocks } from './certificates';
import { InvalidValue, isRecord, structured } from './values';

/** Playwright options that we refuse, each with the option of ours to use instead. */
const REFUSED: Record<string, [en: string, zh: string]> = {
  proxy: ['use the option proxy', '请使用 proxy 选项'],
  ignoreHTTPSErrors: ['use the option caCertificates', '请使用 caCertificates 选项'],
  baseURL: ['use the option baseUrl', '请使用 baseUrl 选项'],
  recordVideo: ['use the option recordVideo', '请使用 recordVideo 选项'],
};

const pixels = v.pipe(v.number(), v.integer(), v.minValue(1));
const size = v.strictObject({ width: pixels, height: pixels });
const optionalText = v.optional(v.string());
const origin = v.pipe(
  v.string(),
  v.trim(),
  v.regex(/^https?:\/\/[^*]+$/i),
  v.url(),
  v.transform((url) => new URL(url).origin),
);
/** Options that are set in code may be a file's bytes; those from a form are text. */
const textOrBytes = (encoding: BufferEncoding): v.GenericSchema<string | Uint8Array, string> =>
  v.pipe(
    v.union([v.string(), v.custom<Uint8Array>(ArrayBuffer.isView)]),
    v.transform((value) =>
      typeof value === 'string' ? value : Buffer.from(value).toString(encoding),
    ),
  );
const pem = v.pipe(
  textOrBytes('utf8'),
  v.transform((given) =>
    pemBlocks(given)
      .map((block) => block.pem)
      .join(''),
  ),
  v.nonEmpty(),
);

function isComplete({ cert, certPath, key, keyPath, pfx, pfxPath }: ClientCertificate): boolean {
  return Boolean(pfx || pfxPath || ((cert || certPath) && (key || keyPath)));
}

const clientCertificate = v.strictObject({
  origin,
  cert: v.optional(pem),
  key: v.optional(pem),
  pfx: v.optional(v.pipe(textOrBytes('base64'), v.regex(/^[\w+/=\s-]+$/))),
  certPath: optionalText,
  keyPath: optionalText,
  pfxPath: optionalText,
  passphrase: optionalText,
});

const SCHEMA = v.partial(
  v.object({
    locale: v.pipe(v.string(), v.check(isLocale)),
    timezoneId: v.pipe(v.string(), v.check(isTimeZone)),
    viewport: v.nullable(size),
    screen: size,
    deviceScaleFactor: v.pipe(v.number(), v.gtValue(0)),
    isMobile: v.boolean(),
    hasTouch: v.boolean(),
    userAgent: v.string(),
    colorScheme: v.picklist(['light', 'dark', 'no-preference']),
    reducedMotion: v.picklist(['reduce', 'no-preference']),
    forcedColors: v.picklist(['active', 'none']),
    contrast: v.picklist(['more', 'no-preference']),
    geolocation: v.strictObject({
      latitude: v.number(),
      longitude: v.number(),
      accuracy: v.optional(v.number()),
    }),
    permissions: v.array(v.string()),
    javaScriptEnabled: v.boolean(),
    acceptDownloads: v.boolean(),
    serviceWorkers: v.picklist(['allow', 'block']),
    extraHTTPHeaders: v.record(
      v.pipe(v.string(), v.regex(/^[\w-]+$/)),
      v.pipe(v.string(), v.regex(/^\P{Cc}*$/u)),
    ),
    httpCredentials: v.strictObject({
      username: v.string(),
      password: v.string(),
      origin,
      send: v.optional(v.picklist(['always', 'unauthorized'])),
    }),
    clientCertificates: v.array(v.pipe(clientCertificate, v.check(isComplete))),
  }),
);

function checkNames(given: Record<string, unknown>): void {
  const known = Object.keys(SCHEMA.entries);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const [en, zh] = Object.hasOwn(REFUSED, unknown)
    ? REFUSED[unknown]
    : [`it takes ${known.join(', ')}`, `可用的有 ${known.join('、')}`];
  throw new InvalidValue(`cannot hold ${unknown}; ${en}`, `不能包含 ${unknown}；${zh}`);
}

function invalidField(field: string): InvalidValue {
  if (!field.endsWith('.origin'))
    return new InvalidValue(`has a wrong or missing ${field}`, `的 ${field} 有误或缺失`);
  return new InvalidValue(
    `needs ${field}, such as "https://intranet.example.com", so that the credential goes nowhere else`,
    `需要 ${field}（如 "https://intranet.example.com"），以免凭据发往其他站点`,
  );
}

/**
 * Validates `contextOptions`, allowing only those of Playwright's options that cannot loosen a
 * policy.
 */
export function contextOptions(value: unknown): ContextOptions {
  const given = structured(value);
  if (!isRecord(given))
    throw new InvalidValue('must be an object, or the JSON of one', '必须是对象或对象的 JSON');
  checkNames(given);
  const parsed = v.safeParse(SCHEMA, given);
  if (!parsed.success) throw invalidField(v.getDotPath(parsed.issues[0]) ?? '');

  const headers = Object.entries(parsed.output.extraHTTPHeaders ?? {});
  const [credential] = headers.find(([name, content]) => isCredentialHeader(name, content)) ?? [];
  if (!credential) return parsed.output;
  throw new InvalidValue(
    `has the credential header ${credential}, which would go to every site; use httpCredentials or clientCertificates`,
    `包含凭据请求头 ${credential}，它会被发往所有站点；请改用 httpCredentials 或 clientCertificates`,
  );
}
