import { originRules } from '../../config/origin-rules';
import { NO_POLICY } from '../../shared/protocol/settings';
import { destinationOf, isPrivateAddress, violatedRule } from './origin-policy';

test.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.16.0.1',
  '192.168.1.1',
  '169.254.169.254',
  '100.100.100.200',
  '224.0.0.1',
  '::',
  '::1',
  'fd00:ec2::254',
  'fe80::1',
  '::ffff:10.0.0.1',
  '::7f00:1',
  '64:ff9b::a00:1',
  '2002:a00:1::',
])('%s is private', (address) => {
  expect(isPrivateAddress(address)).toBe(true);
});

test.each([
  '93.184.216.34',
  '172.32.0.1',
  '2606:2800:220:1::1',
  '::ffff:93.184.216.34',
  '64:ff9b::5db8:d822',
])('%s is public', (address) => {
  expect(isPrivateAddress(address)).toBe(false);
});

const allow = originRules('allow');
const policy = {
  ...NO_POLICY,
  allowed: [
    {
      pages: allow('example.com *.example.com https://secure.test bücher.example 192.0.2.1'),
      resources: allow('cdn.test'),
    },
  ],
  blocked: originRules('block')('admin.example.com 192.0.2.1'),
  blockPrivateNetworks: true,
};

test.each<[string, string | undefined, string[]?]>([
  ['http://EXAMPLE.com.:8080/', undefined],
  ['wss://a.b.example.com', undefined],
  ['https://BÜCHER.example', undefined],
  ['https://secure.test', undefined],
  ['http://secure.test', 'allowedOrigins'],
  ['http://notexample.com', 'allowedOrigins'],
  ['http://example.com@evil.test', 'allowedOrigins'],
  ['http://example.com.evil.test', 'allowedOrigins'],
  ['http://cdn.test', 'allowedResourceOrigins'],
  ['https://admin.example.com.', 'blockedOrigins'],
  ['http://[::ffff:192.0.2.1]', 'blockedOrigins'],
  ['http://3221225985', 'blockedOrigins'],
  ['http://alias.example.com', 'blockedOrigins', ['192.0.2.1']],
  ['http://rebind.example.com', 'blockPrivateNetworks', ['93.184.216.34', '10.0.0.1']],
])('visiting %s breaks %s', (url, rule, addresses = undefined) => {
  expect(violatedRule(policy, destinationOf(url)!, 'page', addresses)?.split(' ')[0]).toBe(rule);
});
