import type { Settings } from '../../contract/settings';

/** In the environment rather than on a command line, where other users could read a password. */
export function networkEnv({ proxy, npmRegistry }: Settings): NodeJS.ProcessEnv {
  const proxies = [
    'http_proxy',
    'https_proxy',
    'HTTP_PROXY',
    'HTTPS_PROXY',
    'npm_config_proxy',
    'npm_config_https_proxy',
  ];
  return {
    ...(proxy ? Object.fromEntries(proxies.map((name) => [name, proxy])) : {}),
    ...(npmRegistry
      ? { npm_config_registry: npmRegistry, 'npm_config_@playwright:registry': npmRegistry }
      : {}),
  };
}
