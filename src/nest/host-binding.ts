import { createRequire } from 'node:module';
import type { ModuleRef } from '@nestjs/core';

/** None of these is set for a chat that came through the host's queue. */
export interface RequestUser {
  thirdPartyId?: string | null;
  principalType?: string;
  /** The user for whom an API key's caller acts. */
  requestedUserId?: string | null;
}

interface Sdk {
  AgentMiddlewareStrategy?: (name: string) => ClassDecorator;
  PLUGIN_CONFIG_RESOLVER_TOKEN?: string | symbol;
  USER_PERMISSION_SERVICE_TOKEN?: string;
  RequestContext?: { currentUser(): RequestUser | null };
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

export const USER_SERVICE =
  sdk.USER_PERMISSION_SERVICE_TOKEN ?? 'XPERT_PLUGIN_USER_PERMISSION_SERVICE';

/** The second name is a guess at what the rebranded host emits. */
export const VALIDATE_EVENTS = ['xpert.validate', 'agentxin.validate'];

export interface ConfigResolver {
  resolve(pluginName: string, options?: { organizationId?: string }): unknown;
}

/** The host reads the first metadata key at boot, and both when installing into a running host. */
export function MiddlewareStrategy(name: string): ClassDecorator {
  return (target) => {
    Reflect.defineMetadata('AGENT_MIDDLEWARE_STRATEGY', name, target);
    Reflect.defineMetadata('XPERT_STRATEGY_META_KEY', 'AGENT_MIDDLEWARE_STRATEGY', target);
    sdk.AgentMiddlewareStrategy?.(name)(target);
  };
}

/** The user of the current request, if there is one. */
export function requestUser(): RequestUser | undefined {
  return sdk.RequestContext?.currentUser() ?? undefined;
}

/** Undefined if the host does not provide the service. */
export function hostService<Service>(modules: ModuleRef, token: string): Service | undefined {
  try {
    return modules.get<Service>(token, { strict: false });
  } catch {
    return undefined;
  }
}
