import { settingsFor } from '../config/resolve';
import { readCommand } from '../shell/read-command';
import type { Host } from './host';
import { PlaywrightCalls } from './playwright-call';
import { appendToSystemMessage, promptText } from './prompt';
import { provideSkill } from './provide-skill';
import { resultText, withText } from './tool-result';
import type { PlaywrightCliMiddleware } from './types';

export const MIDDLEWARE_NAME = 'PlaywrightCLISkill';

const CLI_NOT_FOUND =
  /playwright-cli['’"]?: (command not found|not found|No such file)|command not found: playwright-cli|spawn(Sync)? playwright-cli ENOENT|No such file or directory: 'playwright-cli'/;
const NOT_FOUND_HINT =
  'playwright-cli is on PATH only in a command that names it, and not after `env -i` or `sudo`. Run this as: playwright-cli exec -- <command>';

function explainNotFound<Result>(result: Result): Result {
  const text = resultText(result);
  return text && CLI_NOT_FOUND.test(text)
    ? withText(result, `${text.trimEnd()}\n${NOT_FOUND_HINT}`)
    : result;
}

/** The two hooks, written once for the Nest plugin and for LangChain. Creating them has no side effect. */
export function createHooks(host: Host): PlaywrightCliMiddleware {
  const calls = new PlaywrightCalls(host);
  return {
    name: MIDDLEWARE_NAME,

    async wrapModelCall(request, handler) {
      const site = await host.site(request.runtime);
      if (!site) return handler(request);
      const names = request.tools?.map((tool) => (tool as { name?: string }).name);
      const shell = host.shellTools.find((name) => !names || names.includes(name));
      const prompt = promptText(
        settingsFor(host.config, site.layout.workspace),
        shell ?? host.shellTools[0],
      );
      const missing = shell
        ? ''
        : `\nThis chat has no \`${host.shellTools[0]}\` tool, so the browser is unusable: tell the user that an admin must add it.`;
      return handler({
        ...request,
        systemMessage: appendToSystemMessage(request.systemMessage, prompt + missing),
      });
    },

    async wrapToolCall(request, handler) {
      const { name, args } = request.toolCall;
      const command = host.shellTools.includes(name) ? args?.command : undefined;
      const reading = typeof command === 'string' ? readCommand(command) : undefined;
      if (reading && (reading.calls || reading.refusal))
        return explainNotFound(await calls.run(request, reading, handler));
      await provideSkill(host, request);
      return reading ? explainNotFound(await handler(request)) : handler(request);
    },
  };
}
