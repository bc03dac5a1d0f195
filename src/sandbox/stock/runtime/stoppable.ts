import { AsyncLocalStorage } from 'node:async_hooks';
import type { BrowserContext } from 'playwright-core';
import type { Connection } from './shapes';
import { requireMembers, unsupported } from './support';

/** Runs `work`, and aborts every Playwright call that it makes when `signal` aborts. */
export type Stoppable = <T>(signal: AbortSignal | undefined, work: () => T) => T;

const signals = new AsyncLocalStorage<AbortSignal | undefined>();

const gates = new AsyncLocalStorage<() => Promise<void>>();
/** The calls of Playwright's protocol that press, type or set something. */
const INPUT_CALL =
  /^(mouse(Click|Down|Up)|keyboard|touchscreen|(dbl)?click$|tap|fill|type|press|(un)?check$|selectOption|setInputFiles|drag|drop|dispatchEvent)/;

/** Runs `work`. Every input that it sends first awaits `gate`, and is not sent if that rejects. */
export function withInputGate<T>(gate: () => Promise<void>, work: () => T): T {
  return gates.run(gate, work);
}

/** Call this before sending input that bypasses Playwright's connection. */
export async function passInputGate(): Promise<void> {
  await gates.getStore()?.();
}

/** Call this before a request that bypasses Playwright's connection. */
export function throwIfStopped(): void {
  signals.getStore()?.throwIfAborted();
}

export function makeStoppable(context: BrowserContext): Stoppable {
  const connection = (context as unknown as { _connection: Connection })._connection;
  requireMembers('Connection', connection, 'sendMessageToServer');
  const send = connection.sendMessageToServer;
  if (!String(send).includes('signal')) throw unsupported('its calls cannot be aborted');
  connection.sendMessageToServer = async (object, method, params, options) => {
    if (gates.getStore() && INPUT_CALL.test(method)) await passInputGate();
    const signal = options.signal ?? signals.getStore();
    return send.call(connection, object, method, params, { ...options, signal });
  };
  return (signal, work) => signals.run(signal, work);
}
