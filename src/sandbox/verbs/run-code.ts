import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { format } from 'node:util';
import { AgentError } from '../../shared/text/errors';
import { block, indented, text, type Wording } from '../../shared/text/text';
import { stringFlag } from '../command/declaration';
import { done, failed, resultSection } from '../command/outcome';
import type { Format } from '../command/request';
import { asAgentError } from '../stock/runtime/errors';
import { defineVerb } from './define';
import { CODE_EXAMPLE, runAgentCode } from '../actions/agent-code';

const CONSOLE_METHODS = ['log', 'info', 'warn', 'error', 'debug', 'table', 'dir'];
const MAX_LOG_LINES = 1_000;

/** With --raw or --json, logs go to stderr as one note each. */
function logNotes(logs: string[], resultFormat: Format): Wording[] {
  if (resultFormat !== 'text') return logs.map((line) => indented(line));
  return logs.length ? [text`Logged:\n  ${indented(logs.join('\n'))}`] : [];
}

/** Stock's `run-code`, plus a persistent `state` object and captured `console` output. */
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
      throw new AgentError(text`run-code needs a function, or --filename. ${CODE_EXAMPLE}`);

    const stateKey = request.flags.state ? `--state=${request.flags.state}` : caller.agent;
    const state = browser.states.get(stateKey) ?? {};
    browser.states.set(stateKey, state);
    const logs: string[] = [];
    const log = (...parts: unknown[]): void => {
      if (logs.length < MAX_LOG_LINES) logs.push(format(...parts));
    };
    const console = Object.fromEntries(CONSOLE_METHODS.map((name) => [name, log]));

    try {
      const value = await runAgentCode(call, source, { page: tab.page, state, console });
      const result = value === undefined ? [] : [resultSection(block(value))];
      const code = stock.codeSections([`await (${source})(page);`]);
      return { ...done(...result, ...code), notes: logNotes(logs, request.format) };
    } catch (error) {
      browser.connectionErrors.restoreCause(error);
      return { ...failed(asAgentError(error)), notes: logNotes(logs, request.format) };
    }
  },
});
