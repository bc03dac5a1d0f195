import { Inject, Injectable, Optional } from '@nestjs/common';
import { readLayer } from '../config/layer';
import { resolveConfig, type Config } from '../config/resolve';
import { messageOf } from '../shared/text/errors';
import { CONFIG_RESOLVER, type ConfigResolver } from './host-binding';
import { PACKAGE } from './plugin-meta';

/** Holds `ctx.config`, for a host that has no resolver. */
export const REGISTERED_CONFIG = Symbol('PlaywrightCliRegisteredConfig');

/** Finds the configuration of one middleware node. Saved changes apply live, so nothing is cached. */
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
      // The config may hold a policy, so going on without it would be unsafe.
      const message = {
        en_US: `The plugin's config could not be read: ${messageOf(error)}`,
        zh_Hans: `无法读取插件配置：${messageOf(error)}`,
      };
      return resolveConfig(process.env, { values: {}, problems: [{ message }] });
    }
  }
}
