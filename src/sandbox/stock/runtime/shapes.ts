/** Types for the private parts of playwright-core's daemon. Only this folder uses them. */
import type {
  BrowserContext,
  Dialog,
  Download,
  FileChooser,
  Locator,
  Page,
  Request,
} from 'playwright-core';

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
  _sessionLog?: { logResponse(tool: string, params: unknown, result: ToolResult): void };
  initialize(...args: unknown[]): Promise<void>;
  callTool(name: string, params: { _meta?: { cwd?: string } }): Promise<ToolResult>;
}

export interface StockConfig {
  outputDir?: string;
  codegen?: string;
  configFile?: string;
  browser: {
    browserName?: string;
    userDataDir?: string;
    launchOptions: { proxy?: { server: string; bypass?: string } };
  };
}

export interface FileTemplate {
  prefix?: string;
  ext?: string;
  date?: Date;
  suggestedFilename?: string;
}

export interface StockContext {
  config: StockConfig;
  ensureBrowserContext(): Promise<BrowserContext>;
  outputFile(template: FileTemplate, options: unknown): Promise<string>;
  redactSecrets(text: string): string;
  lookupSecret(name: string): { value: string; isSecret: boolean };
  onUnhandledRejection(listener: (reason: unknown) => void): () => void;
  drainPendingUnhandledRejections(): unknown[];
  checkUrlAllowed(url: string): void;
}

interface ModalState {
  description: string;
  dialog?: Dialog;
  fileChooser?: FileChooser;
}

export type SnapshotFormat = 'none' | 'text' | 'json';

export interface StockTarget {
  locator: Locator;
  /** The locator as Playwright code. */
  resolved: string;
  selector: string;
}

export interface StockDownload {
  download: Download;
  finished: boolean;
  outputFile: string;
}

/** Newer versions keep a request's number beside it. */
export type RequestEntry = Request | { index: number; request: Request };

export interface StockTab {
  page: Page;
  crashed: boolean;
  actionTimeoutOptions: { timeout?: number };
  _requests: RequestEntry[];
  /** The entries since the last navigation. */
  requests(): Promise<RequestEntry[]>;
  _consoleLog: { _line: number };
  _lastHeader: unknown;
  _webmcpTools?: { tools: unknown[] };
  headerSnapshot(): Promise<unknown>;
  isCurrentTab(): boolean;
  _resetLogs(): void;
  _addLogEntry(entry: { type: string; wallTime?: number; download?: StockDownload }): void;
  _downloadStarted(download: Download): Promise<void>;
  _dialogShown(dialog: Dialog): void;
  _downloads: StockDownload[];
  modalStates(): ModalState[];
  clearModalState(state: ModalState): void;
  once(event: 'modalState', listener: () => void): void;
  off(event: 'modalState', listener: () => void): void;
  waitForCompletion(action: () => Promise<unknown>): Promise<unknown>;
  waitForInitialized(): Promise<void>;
  targetLocator(params: { target: string }): Promise<StockTarget>;
  targetLocators(params: { target: string }[]): Promise<StockTarget[]>;
  consoleMessageCount(): Promise<{ total: number; errors: number; warnings: number }>;
  consoleMessages(...filters: unknown[]): Promise<{ toString(): string }[]>;
  captureSnapshot(
    root: Locator | undefined,
    depth: number | undefined,
    boxes: boolean | undefined,
    relativeTo: string | undefined,
    format: SnapshotFormat,
    updateWebMcp: boolean,
  ): Promise<{ ariaSnapshot: string; ariaSnapshotJSON?: unknown; modalStates: ModalState[] }>;
}

/** Which snapshot a command wants in its result. */
export interface SnapshotRequest {
  _includeSnapshot: string;
  _includeSnapshotFileName?: string;
  _includeSnapshotDepth?: number;
  _includeSnapshotBoxes?: boolean;
  _includeSnapshotRoot?: Locator;
}

export interface StockSection {
  title: string;
  key?: string;
  codeframe?: string;
  content: string[] | { json: unknown };
}

export interface StockResponse extends SnapshotRequest {
  _context: StockContext;
  _errors: string[];
  _results: string[];
  _writtenFiles: Set<string>;
  _writeFile(file: { fileName: string }, content: string | Buffer | null): Promise<void>;
  _build(): Promise<StockSection[]>;
  _enforceOutputBudget(): Promise<void>;
  resolveClientOutputFile(template: object, title: string): Promise<object>;
  addFileResult(file: object, content: string): Promise<void>;
}

export type ResponseClass = new (
  context: StockContext,
  tool: string,
  params: unknown,
  options: { relativeTo: string; json: boolean },
) => StockResponse;

/** The server's counterpart of a client object, when the server is in this process. */
export interface ServerObject {
  _postData?: Buffer | null;
  existingDispatcher?(object: ServerObject): { _dispose(reason: 'gc'): void } | undefined;
}

export interface Connection {
  toImpl?(object: object): ServerObject | undefined;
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
