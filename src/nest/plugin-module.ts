import { Global, Module } from '@nestjs/common';
import { LiveViews } from '../middleware/live-view/live-views';
import { DraftValidator } from './draft-validator';
import { LiveViewController } from './live-view-controller';
import { PluginConfig } from './plugin-config';
import { PlaywrightCliStrategy } from './strategy';
import { ViewRouting } from './view-routing';

/**
 * List providers here, not in `register`: the host tags only these with their plugin and
 * organisation.
 */
@Global()
@Module({
  controllers: [LiveViewController],
  providers: [PluginConfig, PlaywrightCliStrategy, DraftValidator, LiveViews, ViewRouting],
})
export class PlaywrightCliPluginModule {}
