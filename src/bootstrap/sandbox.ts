export interface ExecuteResult {
  output: string;
  exitCode: number | null;
  truncated?: boolean;
  timedOut?: boolean;
}

export interface ExecuteOptions {
  timeoutMs?: number;
}

type Awaitable<T> = T | Promise<T>;

/** What we need of a sandbox. The host's backends and deepagents' both have this shape. */
export interface Sandbox {
  readonly id?: string;
  readonly workingDirectory?: string;
  execute(command: string, options?: ExecuteOptions): Awaitable<ExecuteResult>;
  streamExecute?(
    command: string,
    onLine: (line: string) => void,
    options?: ExecuteOptions,
  ): Awaitable<ExecuteResult>;
  uploadFiles?(files: [string, Uint8Array][]): Awaitable<{ path: string; error: string | null }[]>;
}
