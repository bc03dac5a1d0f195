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

/** Undefined if the settings need no extra certificates. */
export function trustFilesOf(place: NetworkPlace): ReturnType<StateLayout['trust']> | undefined {
  const name = trustNameOf(place.settings);
  return name ? stateOf(place).trust(name) : undefined;
}

/** The environment that makes a Node program trust the admin's certificate authorities. */
export function authoritiesEnv(place: NetworkPlace): NodeJS.ProcessEnv {
  const files = trustFilesOf(place);
  return files ? { NODE_EXTRA_CA_CERTS: files.pemFile } : {};
}

/** Passed in the environment, since other users could read a password on a command line. */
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
