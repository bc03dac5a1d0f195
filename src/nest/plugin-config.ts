import { Inject, Injectable, Optional } from '@nestjs/common';
import { readLayer } from '../config/layer';
import { resolveConfig, type Config } from '../config/resolve';
import { messageOf } from '../shared/text/errors';
import { CONFIG_RESOLVER, type ConfigResolver } from './host-binding';
import { PACKAGE } from './plugin-meta';

/**
 * The injection token for the config that was passed to `register`, used when the host has no
 * resolver.
 */
export const REGISTERED_CONFIG = Symbol('PlaywrightCliRegisteredConfig');

/**
 * Resolves one middleware node's configuration. Saved changes apply at once, so nothing is cached.
 */
@Injectable()
export class PluginConfig {
  constructor(
    @Optional() @Inject(CONFIG_RESOLVER) private readonly resolver?: ConfigResolver,
    @Optional() @Inject(REGISTERED_CONFIG) private readonly registered?: { config: unknown },
  ) {}

  resolve(options: unknown, organizationId?: string): Config {
    try {
      const saved = this.resolver
        ? this.resolver.resolve(PACKAGE.name, organizationId ? { organizationId } : {})
        : this.registered?.config;
      return resolveConfig(
        process.env,
        readLayer('plugin', saved),
        readLayer('middleware', options),
      );
    } catch (error) {
      // Fail closed: the unreadable config may contain a policy.
      const message = {
        en_US: `The plugin's config could not be read: ${messageOf(error)}`,
        zh_Hans: `无法读取插件配置：${messageOf(error)}`,
      };
      return resolveConfig(process.env, { values: {}, problems: [{ message }] });
    }
  }
}
