import { NO_POLICY } from '../../../shared/protocol/settings';
import { rulingFor } from './ruling';

const ADDRESSES: Record<string, string[]> = {
  'intranet.test': ['10.1.2.3'],
  'mixed.test': ['93.184.216.34', '169.254.169.254'],
  'public.test': ['93.184.216.34'],
};
const lookedUp: string[] = [];

// Nothing here connects to anything: only the DNS answers are faked.
jest.mock('node:dns/promises', () => ({
  async lookup(host: string) {
    lookedUp.push(host);
    return ADDRESSES[host].map((address) => ({ address, family: 4 }));
  },
}));

const judge = (host: string, policy: object) =>
  rulingFor({ ...NO_POLICY, ...policy }, { host, port: 80 }, 'page');

test.each([
  ['intranet.test', 'blockPrivateNetworks (10.1.2.3)'],
  ['mixed.test', 'blockPrivateNetworks (169.254.169.254)'],
  ['unknown.test', 'blockPrivateNetworks (the name does not resolve here)'],
])('%s is judged by every address that it resolves to', async (host, rule) => {
  expect(await judge(host, { blockPrivateNetworks: true })).toEqual({ rule });
});

test('a public name passes, with the addresses that were judged', async () => {
  expect(await judge('public.test', { blockPrivateNetworks: true })).toEqual({
    addresses: [{ address: '93.184.216.34', family: 4 }],
  });
});

test('a blocked address is blocked under any name', async () => {
  expect(await judge('intranet.test', { blocked: [{ host: '10.1.2.3' }] })).toEqual({
    rule: 'blockedOrigins (10.1.2.3)',
  });
});

test('a name that is forbidden anyway is not looked up', async () => {
  await judge('data.leak.test', { blockPrivateNetworks: true, blocked: [{ host: '*.leak.test' }] });
  expect(lookedUp).not.toContain('data.leak.test');
});
