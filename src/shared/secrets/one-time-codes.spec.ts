import { Secret } from 'otpauth';
import { authenticatorFor } from './one-time-codes';

// RFC 6238, appendix B.
const SEED_BYTES = { SHA1: 20, SHA256: 32, SHA512: 64 };
test.each([
  [59, '94287082', '46119246', '90693936'],
  [1111111109, '07081804', '68084774', '25091201'],
  [1111111111, '14050471', '67062674', '99943326'],
  [1234567890, '89005924', '91819424', '93441116'],
  [2000000000, '69279037', '90698825', '38618901'],
  [20000000000, '65353130', '77737706', '47863826'],
])('the codes at %d s are those of the RFC', (seconds, ...codes) => {
  const made = Object.entries(SEED_BYTES).map(([algorithm, length]) => {
    const { base32 } = Secret.fromLatin1('1234567890'.repeat(7).slice(0, length));
    return authenticatorFor(
      `otpauth://totp/x?secret=${base32}&digits=8&algorithm=${algorithm}`,
    )!.generate({ timestamp: seconds * 1000 });
  });
  expect(made).toEqual(codes);
});

test('a URI is read as it is pasted, and a wrong one is none', () => {
  expect(
    authenticatorFor(' otpauth://totp/财务:张三?secret=nbqx eytp ovzg qyls&amp;issuer=财务\n')!
      .secret.base32,
  ).toBe('NBQXEYTPOVZGQYLS');
  for (const uri of ['otpauth://totp/x', 'otpauth://hotp/x?secret=NBQXEYTP&counter=1'])
    expect(authenticatorFor(uri)).toBeUndefined();
});

test.each(['/', '', '/100%', '/折扣 5%:张三', '/Shop #2', '/who?', '/%E4%B8'])(
  'the label %j makes no difference',
  (label) => {
    const uri = `otpauth://totp${label}?secret=NBQXEYTP&issuer=5%&algorithm=SHA-256&period=60`;
    expect(authenticatorFor(uri)).toMatchObject({
      secret: { base32: 'NBQXEYTP' },
      algorithm: 'SHA256',
      period: 60,
    });
  },
);

test.each(['secret=', 'issuer=x', 'secret=01!', 'secret=NBQXEYTP&period=0'])(
  'a URI with %s is none',
  (query) => expect(authenticatorFor(`otpauth://totp/?${query}`)).toBeUndefined(),
);
