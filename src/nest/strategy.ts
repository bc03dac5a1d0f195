import { randomUUID } from 'node:crypto';
import { Inject, Injectable, Logger, Optional } from '@nestjs/common';
import { ApplicationConfig } from '@nestjs/core';
import { EventEmitter2 } from '@nestjs/event-emitter';
import { Bootstrapper } from '../bootstrap/bootstrapper';
import { formSchema } from '../config/options';
import { createHooks, MIDDLEWARE_NAME } from '../middleware/hooks';
import { type Host, SHELL_TOOL } from '../middleware/host';
import { LiveViews } from '../middleware/live-view/live-views';
import { OpenQuestions } from '../middleware/open-questions';
import type { AuditEvent, PlaywrightCliMiddleware } from '../middleware/types';
import { fileStoreIn } from './file-store';
import { isAnonymousRequest, MiddlewareStrategy } from './host-binding';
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
  /** It declares no `features`: the host would turn a disabled sandbox from our warning into an error. */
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
    @Optional() @Inject(EventEmitter2) private readonly events?: EventEmitter2,
    @Optional() @Inject(ApplicationConfig) private readonly application?: ApplicationConfig,
  ) {}

  createMiddleware(options: unknown, context: CreationContext = {}): PlaywrightCliMiddleware {
    const unthreaded = randomUUID();
    const isAnonymous = isAnonymousRequest();
    return createHooks({
      config: {
        ...this.config.resolve(options, context.organizationId),
        routePrefix: this.application?.getGlobalPrefix(),
        isWorkspaceShared: true,
      },
      views: this.views,
      questions: this.questions,
      bootstrapper: this.bootstrapper,
      logger: this.logger,
      shellTools: [SHELL_TOOL],
      workspace: workspaceOfRun,
      identify: (runtime) => identify(runtime, { ...context, isAnonymous }, unthreaded),
      files: fileStoreIn(context.runtime?.capabilities),
      auditor: () => this.auditor(),
    });
  }

  private auditor(): ReturnType<Host['auditor']> {
    const { events } = this;
    if (
      !events ||
      !(events.listenersAny().length || AUDIT_EVENTS.some((name) => events.listeners(name).length))
    )
      return undefined;
    // Called one by one, since a listener that throws inside `emit` would starve the ones after it.
    return (event) =>
      Promise.all([
        ...events.listenersAny().map(async (listener) => listener.call(events, event.type, event)),
        ...events.listeners(event.type).map(async (listener) => listener.call(events, event)),
      ]);
  }
}
