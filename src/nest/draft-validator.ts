import { Inject, Injectable, Logger, Optional } from '@nestjs/common';
import { EventEmitter2 } from '@nestjs/event-emitter';
import { messageOf } from '../shared/text/errors';
import { draftWarnings, type Warning } from './draft-warnings';
import { VALIDATE_EVENTS } from './host-binding';
import { PluginConfig } from './plugin-config';

/** Marks our listener, so that any copy of this plugin can recognise it. */
const LISTENER_MARK = Symbol.for('@agentxin-ai/plugin-playwright-cli/validator');

interface ValidateEvent {
  draft?: unknown;
  context?: { organizationId?: string };
}

@Injectable()
export class DraftValidator {
  /**
   * Subscribes here because `@OnEvent` is not bound when the plugin is installed into a running
   * host. Each organisation loads its own copy, and uninstalling leaves listeners behind, so the
   * newest listener replaces the others.
   */
  constructor(
    @Inject(PluginConfig) private readonly config: PluginConfig,
    @Optional() @Inject(EventEmitter2) events?: EventEmitter2,
  ) {
    const listener = Object.assign((event?: ValidateEvent) => this.validate(event), {
      [LISTENER_MARK]: true,
    });
    for (const name of VALIDATE_EVENTS) {
      events
        ?.listeners(name)
        .filter((other) => LISTENER_MARK in other)
        .forEach((other) => events.off(name, other));
      events?.on(name, listener);
    }
  }

  private validate(event?: ValidateEvent): Warning[] {
    try {
      return draftWarnings(event?.draft, (options) =>
        this.config.resolve(options, event?.context?.organizationId),
      );
    } catch (error) {
      // Throwing would make the admin's save fail.
      new Logger(DraftValidator.name).warn(`The draft could not be checked: ${messageOf(error)}`);
      return [];
    }
  }
}
