import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { format } from 'node:util';
import { createContext, Script } from 'node:vm';
import { AgentError } from '../../contract/errors';
import { block, indented, text, type Text } from '../../contract/text';
import { stringFlag } from '../command/declaration';
import { done, failed, resultSection } from '../command/outcome';
import type { Format } from '../command/request';
import { asAgentError } from '../stock/errors';
import { defineVerb, type TabCall } from './define';

/** The globals that stock gives to `run-code`. */
const GLOBALS = (
  'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask ' +
  'URL URLSearchParams TextEncoder TextDecoder AbortController AbortSignal fetch Headers Request ' +
  'Response FormData Blob Buffer crypto atob btoa structuredClone'
).split(' ') as (keyof typeof globalThis)[];
const CONSOLE_METHODS = ['log', 'info', 'warn', 'error', 'debug', 'table', 'dir'];

/** A loop with no `await` would freeze every agent's browser. */
const SYNCHRONOUS_LIMIT = { timeout: 10_000 };
const MAX_LOG_LINES = 1_000;
const EXAMPLE = text`Example: playwright-cli run-code 'async page => page.title()'`;
const ONE_FUNCTION = text`The code must be one function. ${EXAMPLE}`;
const CALL_IT = new Script('agentFunction(page)');

function compile(source: string): Script {
  try {
    return new Script(`(${source.trim().replace(/;$/, '')}\n)`);
  } catch (error) {
    throw new AgentError(indented(String(error)), ONE_FUNCTION);
  }
}

/** Resolves to the function's value as JSON, or to nothing if a dialog opens first. */
async function evaluate(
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

/** With --raw or --json these go to stderr, where each line is a note. */
function logNotes(logs: string[], resultFormat: Format): Text[] {
  if (resultFormat !== 'text') return logs.map((line) => indented(line));
  return logs.length ? [text`Logged:\n  ${indented(logs.join('\n'))}`] : [];
}

/** Stock's `run-code`, plus a lasting `state` and a `console` that is heard. */
export const runCode = defineVerb({
  name: 'run-code',
  needsTab: true,
  kind: 'act',
  capability: 'run-code',
  returnsValue: true,
  runsScript: true,
  deadline: 'PLAYWRIGHT_SCRIPT',
  flags: {
    state: stringFlag('use the shared `state` object with this name, in place of your own'),
  },

  async run(call) {
    const { browser, tab, stock, caller, cwd, request } = call;
    tab.assertNoModal();
    const { filename } = request.stockFlags;
    const source =
      typeof filename === 'string'
        ? await readFile(resolve(cwd, filename), 'utf8')
        : request.args[0];
    if (!source?.trim())
      throw new AgentError(text`run-code needs a function, or --filename. ${EXAMPLE}`);

    const stateKey = request.flags.state ? `--state=${request.flags.state}` : caller.agent;
    const state = browser.states.get(stateKey) ?? {};
    browser.states.set(stateKey, state);
    const logs: string[] = [];
    const log = (...parts: unknown[]): void => {
      if (logs.length < MAX_LOG_LINES) logs.push(format(...parts));
    };
    const console = Object.fromEntries(CONSOLE_METHODS.map((name) => [name, log]));

    try {
      const value = await evaluate(call, source, { page: tab.page, state, console });
      const result = value === undefined ? [] : [resultSection(block(value))];
      const code = stock.codeSections([`await (${source})(page);`]);
      return { ...done(...result, ...code), notes: logNotes(logs, request.format) };
    } catch (error) {
      browser.connectionErrors.restoreCause(error);
      return { ...failed(asAgentError(error)), notes: logNotes(logs, request.format) };
    }
  },
});
