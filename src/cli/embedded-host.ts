import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Module, type INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { EventEmitterModule } from '@nestjs/event-emitter';
import type { Sandbox } from '../bootstrap/sandbox';
import { sandboxShellTool } from '../local/shell-tool';
import { LiveViews } from '../middleware/live-view/live-views';
import { serveLiveView } from '../middleware/live-view/serve';
import { readShellResult, shellStatus } from '../middleware/shell-result';
import type { ModelRequest, PlaywrightCliMiddleware, Runtime } from '../middleware/types';
import { plugin } from '../nest/plugin';
import { PlaywrightCliStrategy } from '../nest/strategy';

@Module({ imports: [EventEmitterModule.forRoot()] })
class HostModule {}

interface CommandResult {
  text: string;
  exitCode: number;
  /** The command never reached the shell. */
  wasRefused: boolean;
}

/**
 * A minimal substitute for the platform: real Nest, this plugin, one conversation and a
 * `sandbox_shell` tool.
 */
export class EmbeddedHost {
  private readonly middleware: PlaywrightCliMiddleware;
  private readonly runtime: Runtime;

  private constructor(
    private readonly app: INestApplicationContext,
    private readonly sandbox: Sandbox,
    conversation: string,
  ) {
    this.middleware = app
      .get(PlaywrightCliStrategy)
      .createMiddleware({}, { conversationId: conversation });
    this.runtime = { configurable: { thread_id: conversation, sandbox: { backend: sandbox } } };
  }

  static async start(
    sandbox: Sandbox,
    config: unknown,
    conversation: string,
  ): Promise<EmbeddedHost> {
    const app = await NestFactory.createApplicationContext(
      { module: HostModule, imports: [plugin.register({ config })] },
      { logger: false },
    );
    return new EmbeddedHost(app, sandbox, conversation);
  }

  /** Runs a command through the middleware, and returns what an agent would see. */
  async shell(command: string): Promise<CommandResult> {
    const tool = sandboxShellTool(this.sandbox);
    const request = {
      toolCall: {
        type: 'tool_call' as const,
        id: randomUUID(),
        name: tool.name,
        args: { command },
      },
      runtime: this.runtime,
    };
    const message: unknown = await this.middleware.wrapToolCall(request, ({ toolCall }) =>
      tool.invoke(toolCall),
    );
    const { text } = readShellResult(message);
    const wasRefused = (message as { status?: string }).status === 'error';
    const status = shellStatus(text);
    return { text, wasRefused, exitCode: wasRefused || status === 'timed out' ? 1 : status };
  }

  prompt(): Promise<string> {
    return this.middleware.wrapModelCall<ModelRequest, string>(
      { runtime: this.runtime },
      ({ systemMessage }) => String(systemMessage?.content),
    );
  }

  liveView(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const views = this.app.get(LiveViews);
    return serveLiveView((viewerRequest) => views.answer(viewerRequest), request, response);
  }

  stop(): Promise<void> {
    return this.app.close();
  }
}
