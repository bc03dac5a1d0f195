import { AsyncLocalStorage } from 'node:async_hooks';
import type { BrowserContext } from 'playwright-core';
import type { Stock } from './boot';
import type { Connection } from './shapes';
import { requireMembers, unsupported } from './support';

const scope = new AsyncLocalStorage<AbortSignal | undefined>();

/** For a call that does not go through Playwright's connection. */
export function throwIfStopped(): void {
  scope.getStore()?.throwIfAborted();
}

export function makeStoppable(context: BrowserContext): Stock['stoppable'] {
  const connection = (context as unknown as { _connection: Connection })._connection;
  requireMembers('Connection', connection, 'sendMessageToServer');
  const send = connection.sendMessageToServer;
  if (!String(send).includes('signal')) throw unsupported('its calls cannot be aborted');
  connection.sendMessageToServer = (object, method, params, options) => {
    const signal = options.signal ?? scope.getStore();
    return send.call(connection, object, method, params, { ...options, signal });
  };
  return (signal, work) => scope.run(signal, work);
}
