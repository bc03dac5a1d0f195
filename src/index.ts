import { plugin } from './nest/plugin';

export type { PlaywrightCliOptions } from './config/public-options';
export type { BootstrapEvent, CommandEvent, LoginEvent, PersonEvent } from './middleware/types';
export { PlaywrightCliPluginModule } from './nest/plugin-module';

// Under `import()`, a CommonJS module's `default` is the whole module. These make that a plugin too.
export const { meta, config, permissions, register } = plugin;
export default plugin;
