import type { DynamicModule } from '@nestjs/common';
import { z } from 'zod';
import { readLayer } from '../config/layer';
import { formSchema, OPTION_LIST } from '../config/options';
import { REGISTERED_CONFIG } from './plugin-config';
import { ICON, PACKAGE } from './plugin-meta';
import { PlaywrightCliPluginModule } from './plugin-module';

/** The part of the host's plugin interface that we fill. */
interface Plugin {
  meta: { name: string; version: string; [key: string]: unknown };
  config: { schema: z.ZodTypeAny; formSchema: object };
  register(context?: { config?: unknown }): DynamicModule;
}

/** It checks a config on save and passes it on as typed: a default here would mask the environment. */
const schema = z
  .object(Object.fromEntries(OPTION_LIST.map(([name]) => [name, z.unknown().optional()])))
  .passthrough()
  .superRefine((config, context) => {
    for (const { field, message } of readLayer('plugin', config).problems)
      context.addIssue({ code: 'custom', path: field ? [field] : [], message: message.en_US });
  });

export const plugin: Plugin = {
  meta: {
    name: PACKAGE.name,
    version: PACKAGE.version,
    category: 'middleware',
    level: 'organization',
    displayName: 'Playwright CLI',
    description: PACKAGE.description,
    author: PACKAGE.author,
    keywords: PACKAGE.keywords,
    icon: ICON,
  },
  config: { schema, formSchema: formSchema('plugin') },
  register: (context) => ({
    module: PlaywrightCliPluginModule,
    global: true,
    providers: [{ provide: REGISTERED_CONFIG, useValue: { config: context?.config } }],
  }),
};
