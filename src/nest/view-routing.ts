/**
 * Routes a viewer's request to the plugin install that created its link, in this process or on
 * another replica.
 */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Inject, Injectable, Optional } from '@nestjs/common';
import { HttpAdapterHost, ModuleRef } from '@nestjs/core';
import { LiveViews, type ViewerAnswer } from '../middleware/live-view/live-views';
import type { ViewerRequest } from '../middleware/live-view/read-request';
import { serveLiveView } from '../middleware/live-view/serve';
import { linkIdOf } from '../shared/protocol/live-view';
import { messageOf } from '../shared/text/errors';
import { hostService } from './host-binding';
import { PACKAGE } from './plugin-meta';

/**
 * The first controller to be mounted keeps the route until the host restarts, even after an upgrade
 * deletes its files. So every release registers itself under this key, and the controller calls the
 * latest. Releases share `Install`, so it must not change.
 */
const INSTALLS = Symbol.for('agentxin.playwright-cli.views');
const CONNECTION_TYPE = 'playwright-cli.view';
const ROUTER_TOKEN = 'XPERT_CONNECTION_COMMAND_ROUTER';
const REGISTRY_TOKEN = 'XPERT_MANAGED_CONNECTION_REGISTRY';
const ROUTER_TIMEOUT_MS = 30_000;
/** The router's errors when the registry names an owner that has since restarted. */
const OWNER_IS_GONE = /owner not found|is not listening|No managed connection handler/;

interface Install {
  serve(request: IncomingMessage, response: ServerResponse): Promise<void>;
  answerHere(request: ViewerRequest): Promise<ViewerAnswer>;
}

interface Registry {
  register(connection: object): Promise<unknown>;
}

interface Router {
  registerHandler(
    type: string,
    handler: (request: { payload: ViewerRequest }) => Promise<ViewerAnswer>,
  ): void;
  invokeOwner(
    type: string,
    key: string,
    command: string,
    payload: unknown,
    options: object,
  ): Promise<ViewerAnswer>;
}

@Injectable()
export class ViewRouting implements Install {
  private readonly installs: Install[];

  constructor(
    @Inject(LiveViews) private readonly views: LiveViews,
    @Inject(ModuleRef) private readonly modules: ModuleRef,
    @Optional() @Inject(HttpAdapterHost) server: Partial<Record<typeof INSTALLS, Install[]>> = {},
  ) {
    this.installs = server[INSTALLS] ??= [];
    this.installs.unshift(this);
    views.announce = (id, lifetimeMs) => this.announce(id, lifetimeMs).catch(() => undefined);
  }

  get latest(): Install {
    return this.installs[0];
  }

  serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    return serveLiveView((viewerRequest) => this.answerAnywhere(viewerRequest), request, response);
  }

  answerHere(request: ViewerRequest): Promise<ViewerAnswer> {
    return this.views.answer(request);
  }

  private async answerInProcess(request: ViewerRequest): Promise<ViewerAnswer> {
    for (const install of this.installs) {
      const answer = await install.answerHere(request);
      if (answer !== 404) return answer;
    }
    return 404;
  }

  private async answerAnywhere(request: ViewerRequest): Promise<ViewerAnswer> {
    const answer = await this.answerInProcess(request);
    const router = hostService<Router>(this.modules, ROUTER_TOKEN);
    const registry = hostService<Registry & { getOwner(key: object): Promise<unknown> }>(
      this.modules,
      REGISTRY_TOKEN,
    );
    const key = {
      pluginName: PACKAGE.name,
      connectionType: CONNECTION_TYPE,
      connectionKey: linkIdOf(request.token),
    };
    if (answer !== 404 || !router || !(await registry?.getOwner(key))) return answer;
    try {
      return await router.invokeOwner(CONNECTION_TYPE, key.connectionKey, 'view', request, {
        pluginName: PACKAGE.name,
        timeoutMs: ROUTER_TIMEOUT_MS,
      });
    } catch (error) {
      if (OWNER_IS_GONE.test(messageOf(error))) return 404;
      throw error;
    }
  }

  private async announce(connectionKey: string, leaseTtlMs: number): Promise<void> {
    hostService<Router>(this.modules, ROUTER_TOKEN)?.registerHandler(
      CONNECTION_TYPE,
      ({ payload }) => this.answerInProcess(payload),
    );
    // A viewer's request names no tenant and no organisation.
    const connection = {
      pluginName: PACKAGE.name,
      connectionType: CONNECTION_TYPE,
      connectionKey,
      transportType: 'custom',
      direction: 'internal',
      tenantId: null,
      organizationId: null,
      leaseTtlMs,
    };
    await hostService<Registry>(this.modules, REGISTRY_TOKEN)?.register(connection);
  }
}
