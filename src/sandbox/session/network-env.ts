import { StateLayout } from '../../shared/protocol/layout';
import { trustNameOf } from '../../shared/protocol/setup';
import { type Place, stateOf } from './deployment';

const PROXY_VARIABLES = [
  'http_proxy',
  'https_proxy',
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'npm_config_proxy',
  'npm_config_https_proxy',
];

export type NetworkPlace = Pick<Place, 'settings' | 'stateDir'>;

/** Undefined where the settings add nothing to what is trusted. */
export function trustFilesOf(place: NetworkPlace): ReturnType<StateLayout['trust']> | undefined {
  const name = trustNameOf(place.settings);
  return name ? stateOf(place).trust(name) : undefined;
}

/** Makes a Node program trust the admin's authorities. */
export function authoritiesEnv(place: NetworkPlace): NodeJS.ProcessEnv {
  const files = trustFilesOf(place);
  return files ? { NODE_EXTRA_CA_CERTS: files.pemFile } : {};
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
