import { Global, Module } from '@nestjs/common';
import { DraftValidator } from './draft-validator';
import { PluginConfig } from './plugin-config';
import { PlaywrightCliStrategy } from './strategy';

/** The providers are static, since the host tags only those with their plugin and organisation. */
@Global()
@Module({ providers: [PluginConfig, PlaywrightCliStrategy, DraftValidator] })
export class PlaywrightCliPluginModule {}
