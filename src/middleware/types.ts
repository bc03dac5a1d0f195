import type { BaseMessage } from '@langchain/core/messages';
import type { BlockedRequest, LoginStep } from '../shared/protocol/journal';
import type { ErrorCode } from '../shared/text/error-codes';

/** The parts of the run's LangGraph config that we read. */
export interface Runtime {
  configurable?: Record<string, unknown>;
  signal?: AbortSignal;
}

export interface ModelRequest {
  systemMessage?: BaseMessage;
  messages?: readonly BaseMessage[];
  tools?: readonly unknown[];
  model?: unknown;
  runtime?: Runtime;
}

export interface ToolRequest {
  toolCall: { id?: string; name: string; args: Record<string, unknown> };
  state?: unknown;
  runtime?: Runtime;
}

/** The middleware, in the shape that the host and LangChain share. */
export interface PlaywrightCliMiddleware {
  name: string;
  wrapModelCall<Request extends ModelRequest, Result>(
    request: Request,
    handler: (request: Request) => Result | Promise<Result>,
  ): Promise<Result>;
  wrapToolCall<Request extends ToolRequest, Result>(
    request: Request,
    handler: (request: Request) => Result | Promise<Result>,
  ): Promise<Result>;
}

/**
 * Adds `afterModel`, for a host that shows ordinary users an approval card only if the run pauses
 * there.
 */
export interface HostMiddleware extends PlaywrightCliMiddleware {
  afterModel(state: { messages?: readonly BaseMessage[] }, runtime?: Runtime): Promise<void>;
}

export interface Logger {
  warn(message: string): void;
}

/** Who made a call, in the host's own ids. */
export interface Actor {
  tenantId?: string;
  userId?: string;
  conversationId?: string;
  agentKey?: string;
  executionId?: string;
}

/** One shell call that used Playwright. Contains no typed text and no query string. */
export interface CommandEvent extends Actor {
  type: 'playwright-cli.command';
  verbs: string[];
  origins: string[];
  outcome: 'ok' | 'failed' | 'refused';
  refused: { verb?: string; code: ErrorCode }[];
  blocked: BlockedRequest[];
  /** The first error code, if any. */
  code?: ErrorCode;
  durationMs: number;
}

/** One install or repair. */
export interface BootstrapEvent extends Actor {
  type: 'playwright-cli.bootstrap';
  sandboxId?: string;
  outcome: 'ok' | 'failed';
  steps: string[];
  cliVersion?: string;
  /** The version behind a tag, if it failed the probe and `cliVersion` was installed in its place. */
  replacedVersion?: string;
  browser?: string;
  fastPath?: boolean;
  code?: ErrorCode;
  durationMs: number;
}

/** A step that involves a person. Contains no typed text and no link. */
export interface PersonEvent extends Actor {
  type: 'playwright-cli.person';
  /** An action was held, a question was answered, or control was taken or returned. */
  step: 'hold' | 'confirm' | 'handover' | 'takeover' | 'handback';
  /** `refused` for a hold, and for any answer but a yes. */
  outcome: 'ok' | 'refused';
  verb?: string;
  origins: string[];
  code?: ErrorCode;
  /** For a handback, how long the person had control. Otherwise 0. */
  durationMs: number;
}

/** A user's login was remembered, restored or forgotten. Contains no part of the login. */
export interface LoginEvent extends Actor, LoginStep {
  type: 'playwright-cli.login';
}

export type AuditEvent = CommandEvent | BootstrapEvent | PersonEvent | LoginEvent;
