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

/** The part of a sandbox backend that we use. Both the host's and deepagents' backends fit it. */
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
