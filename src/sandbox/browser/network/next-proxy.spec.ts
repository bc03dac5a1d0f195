import { imageProxyIn } from '../../session/image-proxy';
import { nextProxyFor } from './next-proxy';

test.each([
  ['wiki.corp.test', 80, undefined],
  ['corp.test', 80, undefined],
  ['notcorp.test', 80, 'proxy.test:3128'],
  ['10.1.2.3', 443, undefined],
  ['[fd00::1]', 443, undefined],
  ['erp.test', 8443, undefined],
  ['erp.test', 443, 'proxy.test:3128'],
  ['localhost', 80, undefined],
])('%s:%d goes through %s', (host, port, expected) => {
  const imageProxy = imageProxyIn({
    http_proxy: 'proxy.test:3128',
    NO_PROXY: '*.Corp.test, 10.0.0.0/8,fd00::/8 erp.test:8443',
  });
  expect(nextProxyFor({ settings: {} as any, imageProxy }, { host, port }, false)?.host).toBe(
    expected,
  );
});
