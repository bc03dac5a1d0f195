import { randomUUID } from 'node:crypto';
import { Inject, Injectable, Logger, Optional } from '@nestjs/common';
import { ApplicationConfig, ModuleRef } from '@nestjs/core';
import { EventEmitter2 } from '@nestjs/event-emitter';
import { once } from 'es-toolkit';
import { Bootstrapper } from '../bootstrap/bootstrapper';
import { formSchema } from '../config/options';
import { createHooks, MIDDLEWARE_NAME } from '../middleware/hooks';
import { type Host, SHELL_TOOL } from '../middleware/host';
import { LiveViews } from '../middleware/live-view/live-views';
import { OpenQuestions } from '../middleware/open-questions';
import type { AuditEvent, HostMiddleware } from '../middleware/types';
import { messageOf } from '../shared/text/errors';
import { type Account, accountOf, type UserService } from './accounts';
import { fileStoreIn } from './file-store';
import { hostService, MiddlewareStrategy, requestUser, USER_SERVICE } from './host-binding';
import { PluginConfig } from './plugin-config';
import { ICON } from './plugin-meta';
import { type CreationContext, identify, workspaceOfRun } from './run-context';

const AUDIT_EVENTS: AuditEvent['type'][] = [
  'playwright-cli.command',
  'playwright-cli.bootstrap',
  'playwright-cli.person',
  'playwright-cli.login',
];

@Injectable()
@MiddlewareStrategy(MIDDLEWARE_NAME)
export class PlaywrightCliStrategy {
  /**
   * Declares no `features`: the host would then treat a disabled sandbox as an error, where we only
   * warn.
   */
  readonly meta = {
    name: MIDDLEWARE_NAME,
    label: { en_US: 'Playwright CLI', zh_Hans: 'Playwright CLI 浏览器' },
    description: {
      en_US:
        'Gives the agent a headless Chromium in its sandbox. Needs the sandbox and the SandboxShell middleware.',
      zh_Hans: '在沙箱中为智能体提供无头 Chromium 浏览器。需要启用沙箱并添加 SandboxShell 中间件。',
    },
    icon: ICON,
    configSchema: formSchema('middleware'),
  };

  private readonly bootstrapper = new Bootstrapper();
  private readonly questions = new OpenQuestions();
  private readonly logger = new Logger(MIDDLEWARE_NAME);

  constructor(
    @Inject(PluginConfig) private readonly config: PluginConfig,
    @Inject(LiveViews) private readonly views: LiveViews,
    @Inject(ModuleRef) private readonly modules: ModuleRef,
    @Optional() @Inject(EventEmitter2) private readonly events?: EventEmitter2,
    @Optional() @Inject(ApplicationConfig) private readonly application?: ApplicationConfig,
  ) {}

  createMiddleware(options: unknown, context: CreationContext = {}): HostMiddleware {
    const fallbackConversation = randomUUID();
    const config = this.config.resolve(options, context.organizationId);
    const account = this.accountLookup(context);
    const isPerson = once(async () => {
      const found = await account();
      if (found.kind === 'unknown' && config.values.rememberLogins)
        this.logger.warn(`No login is remembered in this run. ${found.reason}`);
      return found.kind === 'person';
    });
    return createHooks({
      config: {
        ...config,
        routePrefix: this.application?.getGlobalPrefix(),
        isWorkspaceShared: true,
      },
      views: this.views,
      questions: this.questions,
      bootstrapper: this.bootstrapper,
      logger: this.logger,
      shellTools: [SHELL_TOOL],
      workspace: workspaceOfRun,
      identify: async (runtime) =>
        identify(runtime, context, { fallbackConversation, isPerson: await isPerson() }),
      files: fileStoreIn(context.runtime?.capabilities, account),
      auditor: () => this.auditor(),
    });
  }

  /** Looks the account up lazily, at most once per run. */
  private accountLookup(context: CreationContext): () => Promise<Account> {
    const request = requestUser();
    return once(() =>
      accountOf(context, request, hostService<UserService>(this.modules, USER_SERVICE)).catch(
        (error: unknown): Account => ({
          kind: 'unknown',
          reason: `The user could not be looked up: ${messageOf(error)}`,
        }),
      ),
    );
  }

  private auditor(): ReturnType<Host['auditor']> {
    const { events } = this;
    if (
      !events ||
      !(events.listenersAny().length || AUDIT_EVENTS.some((name) => events.listeners(name).length))
    )
      return undefined;
    // Call each listener directly: with `emit`, one that throws would skip the rest.
    return (event) =>
      Promise.all([
        ...events.listenersAny().map(async (listener) => listener.call(events, event.type, event)),
        ...events.listeners(event.type).map(async (listener) => listener.call(events, event)),
      ]);
  }
}
