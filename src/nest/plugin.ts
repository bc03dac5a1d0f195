import { Logger, type DynamicModule } from '@nestjs/common';
import { z } from 'zod';
import { readLayer } from '../config/layer';
import { formSchema, OPTION_LIST } from '../config/options';
import { MIDDLEWARE_NAME } from '../middleware/hooks';
import { REGISTERED_CONFIG } from './plugin-config';
import { ICON, PACKAGE } from './plugin-meta';
import { PlaywrightCliPluginModule } from './plugin-module';

/** The part of the host's plugin interface that we implement. */
interface Plugin {
  meta: { name: string; version: string; [key: string]: unknown };
  config: { schema: z.ZodTypeAny; formSchema: object };
  permissions: { type: string; operations: string[] }[];
  register(context?: { config?: unknown }): DynamicModule;
}

/**
 * Accepts any config unchanged: a default here would override the environment, and the host turns a
 * rejection into a bare 500. Instead, an invalid value is logged and shown as a warning on every
 * draft, and the agent gets no browser.
 */
const schema = z
  .object(Object.fromEntries(OPTION_LIST.map(([name]) => [name, z.unknown().optional()])))
  .passthrough()
  .superRefine((config) => {
    for (const { message } of readLayer('plugin', config).problems)
      new Logger(MIDDLEWARE_NAME).warn(`[CONFIG_INVALID] ${message.en_US}`);
  });

export const plugin: Plugin = {
  meta: {
    name: PACKAGE.name,
    version: PACKAGE.version,
    category: 'middleware',
    // This sets the plugin's level. Below `tenant`, the host lets any viewer read and change the
    // config.
    ...PACKAGE.xpert.plugin,
    displayName: 'Playwright CLI',
    description: PACKAGE.description,
    author: PACKAGE.author,
    keywords: PACKAGE.keywords,
    icon: ICON,
  },
  config: { schema, formSchema: formSchema('plugin') },
  permissions: [{ type: 'user', operations: ['read'] }],
  register: (context) => ({
    module: PlaywrightCliPluginModule,
    global: true,
    // The host logs this module at every boot. With `useValue`, the log would include the secrets.
    providers: [{ provide: REGISTERED_CONFIG, useFactory: () => ({ config: context?.config }) }],
  }),
};
