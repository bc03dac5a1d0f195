/** Runs the agent's own Playwright code. */

import { createContext, Script } from 'node:vm';
import { AgentError } from '../../shared/text/errors';
import { indented, text } from '../../shared/text/text';
import type { TabCall } from './call';

/** The globals that stock gives to `run-code`. */
const GLOBALS = (
  'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask ' +
  'URL URLSearchParams TextEncoder TextDecoder AbortController AbortSignal fetch Headers Request ' +
  'Response FormData Blob Buffer crypto atob btoa structuredClone'
).split(' ') as (keyof typeof globalThis)[];

/** A synchronous loop would otherwise freeze the daemon for every agent. */
const SYNCHRONOUS_LIMIT = { timeout: 10_000 };

export const CODE_EXAMPLE = text`Example: playwright-cli run-code 'async page => page.title()'`;
const ONE_FUNCTION = text`The code must be one function. ${CODE_EXAMPLE}`;
const CALL_IT = new Script('agentFunction(page)');

function compile(source: string): Script {
  try {
    return new Script(`(${source.trim().replace(/;$/, '')}\n)`);
  } catch (error) {
    throw new AgentError(indented(String(error)), ONE_FUNCTION);
  }
}

/** Resolves to the function's result as JSON, or to undefined if a dialog opens first. */
export async function runAgentCode(
  { stock }: TabCall,
  source: string,
  globals: object,
): Promise<string | undefined> {
  const standard = Object.fromEntries(GLOBALS.map((name) => [name, globalThis[name]]));
  const context = createContext({ ...standard, ...globals });
  context.agentFunction = compile(source).runInContext(context, SYNCHRONOUS_LIMIT);
  if (typeof context.agentFunction !== 'function') throw new AgentError(ONE_FUNCTION);

  let stopListening = (): void => undefined;
  const strayRejection = new Promise<never>((_, reject) => {
    stopListening = stock.onUnhandledRejection(reject);
  });
  let value: string | undefined;
  try {
    await stock.unlessModal(async () => {
      const running: unknown = CALL_IT.runInContext(context, SYNCHRONOUS_LIMIT);
      value = JSON.stringify(await Promise.race([running, strayRejection]));
    });
    return value;
  } finally {
    stopListening();
  }
}
