import { createRequire } from 'node:module';

interface Sdk {
  AgentMiddlewareStrategy?: (name: string) => ClassDecorator;
  PLUGIN_CONFIG_RESOLVER_TOKEN?: string | symbol;
  RequestContext?: { currentUser(): { type?: string; thirdPartyId?: string } | null };
}

function loadSdk(): Sdk {
  for (const name of ['@agentxin-ai/plugin-sdk', '@xpert-ai/plugin-sdk']) {
    try {
      return createRequire(__filename)(name) as Sdk;
    } catch {
      // Both are optional peers.
    }
  }
  return {};
}

const sdk = loadSdk();

export const CONFIG_RESOLVER = sdk.PLUGIN_CONFIG_RESOLVER_TOKEN ?? 'XPERT_PLUGIN_CONFIG_RESOLVER';

/** The second name is a guess at what the rebranded host emits. */
export const VALIDATE_EVENTS = ['xpert.validate', 'agentxin.validate'];

export interface ConfigResolver {
  resolve(pluginName: string, options?: { organizationId?: string }): unknown;
}

/** Discovery at boot reads the first key; installation into a running host reads the second too. */
export function MiddlewareStrategy(name: string): ClassDecorator {
  return (target) => {
    Reflect.defineMetadata('AGENT_MIDDLEWARE_STRATEGY', name, target);
    Reflect.defineMetadata('XPERT_STRATEGY_META_KEY', 'AGENT_MIDDLEWARE_STRATEGY', target);
    sdk.AgentMiddlewareStrategy?.(name)(target);
  };
}

const RANDOM_ID = /[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/;

/**
 * A visitor of a public app runs under the id of the agent's own account or of its creator, with a
 * random `thirdPartyId`. All callers with an API key share one account, which has none.
 */
export function isAnonymousRequest(): boolean {
  const { type, thirdPartyId } = sdk.RequestContext?.currentUser() ?? {};
  return thirdPartyId ? RANDOM_ID.test(thirdPartyId) : type === 'communication';
}
