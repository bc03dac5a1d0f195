import { posix } from 'node:path';
import type { Sandbox } from '../bootstrap/sandbox';
import { messageOf } from '../shared/text/errors';
import { shellWord } from '../shared/text/shell-word';
import type { Logger } from './types';

interface CancelOptions {
  sandbox: Sandbox;
  markerFile: string;
  logger: Logger;
  showCancelled: () => void;
}

/**
 * Runs a shell call. The host does not kill it when the run is cancelled, so we write a marker file
 * that makes the sandbox stop its browser work.
 */
export async function stopOnCancel<Result>(
  signal: AbortSignal | undefined,
  { sandbox, markerFile, logger, showCancelled }: CancelOptions,
  run: () => Result | Promise<Result>,
): Promise<Result> {
  const writeMarker = async (): Promise<void> => {
    const command = `mkdir -p ${shellWord(posix.dirname(markerFile))} && : > ${shellWord(markerFile)}`;
    const { exitCode, output } = await sandbox.execute(command);
    if (exitCode !== 0) throw new Error(output);
  };
  const onAbort = (): void => {
    writeMarker().catch((error: unknown) =>
      logger.warn(`A cancelled run's browser work could not be stopped: ${messageOf(error)}`),
    );
    showCancelled();
  };
  signal?.throwIfAborted();
  signal?.addEventListener('abort', onAbort);
  try {
    return await run();
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}
