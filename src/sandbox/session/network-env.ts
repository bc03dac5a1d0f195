import { stateOf, type Place } from './deployment';

const PROXY_VARIABLES = [
  'http_proxy',
  'https_proxy',
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'npm_config_proxy',
  'npm_config_https_proxy',
];

export type NetworkPlace = Pick<Place, 'settings' | 'stateDir'>;

/** Makes a Node program trust the admin's authorities. */
export function authoritiesEnv(place: NetworkPlace): NodeJS.ProcessEnv {
  const pem = place.settings.caCertificates;
  return pem ? { NODE_EXTRA_CA_CERTS: stateOf(place).authorities(pem).pemFile } : {};
}

/** In the environment rather than on a command line, where other users could read a password. */
export function networkEnv(place: NetworkPlace): NodeJS.ProcessEnv {
  const { proxy, npmRegistry } = place.settings;
  return {
    ...authoritiesEnv(place),
    ...(proxy && Object.fromEntries(PROXY_VARIABLES.map((name) => [name, proxy]))),
    ...(npmRegistry && {
      npm_config_registry: npmRegistry,
      'npm_config_@playwright:registry': npmRegistry,
    }),
  };
}
