import { posix } from 'node:path';
import type { Sandbox } from '../bootstrap/sandbox';
import { messageOf } from '../shared/text/errors';
import { shellWord } from '../shared/text/shell-word';
import type { Logger } from './types';

interface Cancelling {
  sandbox: Sandbox;
  mark: string;
  logger: Logger;
  tellChat: () => void;
}

/** Runs a shell call. A host does not end one whose run is cancelled, so we tell the sandbox to stop its browser work. */
export async function stopOnCancel<Result>(
  signal: AbortSignal | undefined,
  { sandbox, mark, logger, tellChat }: Cancelling,
  run: () => Result | Promise<Result>,
): Promise<Result> {
  const leaveMark = async (): Promise<void> => {
    const command = `mkdir -p ${shellWord(posix.dirname(mark))} && : > ${shellWord(mark)}`;
    const { exitCode, output } = await sandbox.execute(command);
    if (exitCode !== 0) throw new Error(output);
  };
  const onAbort = (): void => {
    leaveMark().catch((error: unknown) =>
      logger.warn(`A cancelled run's browser work could not be stopped: ${messageOf(error)}`),
    );
    tellChat();
  };
  signal?.throwIfAborted();
  signal?.addEventListener('abort', onAbort);
  try {
    return await run();
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}
