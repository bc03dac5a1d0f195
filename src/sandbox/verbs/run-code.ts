import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { format } from 'node:util';
import { runInNewContext } from 'node:vm';
import type { Page } from 'playwright-core';
import { AgentError } from '../../contract/errors';
import type { TabCall } from '../daemon/call';

/** The globals that stock gives to `run-code`. */
const GLOBALS = (
  'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask URL URLSearchParams TextEncoder TextDecoder ' +
  'AbortController AbortSignal fetch Headers Request Response FormData Blob Buffer crypto atob btoa structuredClone'
).split(' ') as (keyof typeof globalThis)[];

/** A loop with no `await` would freeze every agent's browser. */
const SYNCHRONOUS_LIMIT_MS = 10_000;
const MAX_LOG_LINES = 1_000;
const EXAMPLE = `Example: playwright-cli run-code 'async page => page.title()'`;

/** Stock's `run-code`, plus a lasting `state` and a `console` that is heard. */
export async function runCode({
  browser,
  tab,
  step,
  caller,
  cwd,
  notes,
  command: { args, flags, own, raw, json },
}: TabCall): Promise<void> {
  const source =
    typeof flags.filename === 'string'
      ? await readFile(resolve(cwd, flags.filename), 'utf8')
      : args[0];
  if (!source?.trim()) throw new AgentError(`run-code needs a function, or --filename. ${EXAMPLE}`);
  const code = source.trim().replace(/;$/, '');
  const key = own.state === undefined ? caller.agent : `--state=${own.state}`;
  const state = browser.states.get(key) ?? {};
  browser.states.set(key, state);

  const logs: string[] = [];
  const log = (...parts: unknown[]): void =>
    void (logs.length < MAX_LOG_LINES && logs.push(format(...parts)));
  const console = Object.fromEntries(
    ['log', 'info', 'warn', 'error', 'debug', 'table', 'dir'].map((name) => [name, log]),
  );
  const sandbox: { page: Page } = {
    ...Object.fromEntries(GLOBALS.map((name) => [name, globalThis[name]])),
    ...{ page: tab.page, state, console },
  };

  let stopListening = (): void => undefined;
  const strayRejection = new Promise<never>(
    (_, reject) => (stopListening = step.onUnhandledRejection(reject)),
  );
  let result: string | undefined;
  try {
    await step.unlessModal(async () => {
      const running: unknown = runInNewContext(`(${code}\n)(page)`, sandbox, {
        timeout: SYNCHRONOUS_LIMIT_MS,
      });
      result = JSON.stringify(await Promise.race([running, strayRejection]));
    });
  } catch (error) {
    const malformed =
      (error as Error | undefined)?.name === 'SyntaxError' ||
      /\(intermediate value\) is not a function/.test(String(error));
    throw malformed
      ? new AgentError(`${String(error)}\nThe code must be one function. ${EXAMPLE}`)
      : error;
  } finally {
    stopListening();
    // With --raw or --json the result is for a program, so the log goes to stderr.
    if (logs.length) notes.push(...(raw || json ? logs : [`Logged:\n${logs.join('\n')}`]));
  }
  if (result !== undefined) step.say(result);
  step.code(`await (${source})(page);`);
}
