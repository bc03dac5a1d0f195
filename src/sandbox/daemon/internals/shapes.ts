import type { BrowserContext, Dialog, Locator, Page } from 'playwright-core';

/** The private parts of playwright-core's daemon that we use. Nothing outside this folder knows them. */

interface ToolResult {
  content: { type: string; text: string }[];
  isError?: boolean;
}

export interface Tool {
  schema: { name: string; inputSchema: { parse(params: unknown): unknown } };
  handle(
    context: StockContext,
    params: unknown,
    response: StockResponse,
    signal: AbortSignal,
  ): Promise<void>;
}

export interface Backend {
  _context: StockContext;
  _tools: Tool[];
  initialize(...args: unknown[]): Promise<void>;
  callTool(
    name: string,
    params: { _meta?: { cwd?: string; raw?: boolean; json?: boolean } },
    signal?: AbortSignal,
  ): Promise<ToolResult>;
}

export interface StockConfig {
  outputDir?: string;
  browser: {
    browserName?: string;
    userDataDir?: string;
    launchOptions: { proxy?: { server: string; bypass?: string } };
  };
}

export interface StockContext {
  config: StockConfig;
  ensureBrowserContext(): Promise<BrowserContext>;
  outputFile(template: { date?: Date }, options: unknown): Promise<string>;
  redactSecrets(text: string): string;
  onUnhandledRejection(listener: (reason: unknown) => void): () => void;
  checkUrlAllowed(url: string): void;
}

interface ModalState {
  description: string;
  dialog?: Dialog;
}

export interface StockTab {
  crashed: boolean;
  actionTimeoutOptions: { timeout?: number };
  _downloads: { finished: boolean }[];
  _requests: unknown[];
  modalStates(): ModalState[];
  clearModalState(state: ModalState): void;
  _raceAgainstModalStates(action: () => Promise<unknown>): Promise<ModalState[]>;
  waitForCompletion(action: () => Promise<unknown>): Promise<unknown>;
  waitForInitialized(): Promise<void>;
  targetLocator(params: { target: string }): Promise<{ locator: Locator; resolved: string }>;
  consoleMessageCount(): Promise<{ total: number; errors: number; warnings: number }>;
}

export interface StockResponse {
  _results: string[];
  _code: string[];
  addTextResult(text: string): void;
  addResult(
    title: string,
    text: string,
    file: { prefix: string; ext: string; suggestedFilename?: string },
  ): Promise<void>;
  addCode(code: string): void;
  addError(text: string): void;
  setIncludeSnapshot(): void;
}

export interface Connection {
  sendMessageToServer(
    object: unknown,
    method: string,
    params: unknown,
    options: { signal?: AbortSignal },
  ): Promise<unknown>;
}

export interface CoreTools {
  BrowserBackend: { prototype: Backend };
  Tab: { prototype: StockTab; forPage(page: Page): StockTab | undefined };
}
