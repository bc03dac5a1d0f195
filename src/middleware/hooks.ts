import { settingsFor } from '../config/resolve';
import { withoutPrefix } from '../shell/prefix';
import { readCommand } from '../shell/read-command';
import type { Host } from './host';
import { pendingToolCalls } from './model-message';
import { callWithPictures } from './pictures';
import { PlaywrightCalls } from './playwright-call';
import { appendToSystemMessage, promptText } from './prompt';
import { provideSkill } from './provide-skill';
import { readShellResult } from './shell-result';
import type { HostMiddleware, ToolRequest } from './types';

export const MIDDLEWARE_NAME = 'PlaywrightCLISkill';

const CLI_NOT_FOUND =
  /playwright-cli['’"]?: (command not found|not found|No such file)|command not found: playwright-cli|spawn(Sync)? playwright-cli ENOENT|No such file or directory: 'playwright-cli'/;
const NOT_FOUND_HINT =
  'playwright-cli is on PATH only in a command that names it, and not after `env -i` or `sudo`. Run this as: playwright-cli exec -- <command>';

function explainNotFound<Result>(result: Result): Result {
  const { text, withText } = readShellResult(result);
  return CLI_NOT_FOUND.test(text) ? withText(`${text.trimEnd()}\n${NOT_FOUND_HINT}`) : result;
}

function shellCommandOf(host: Host, { name, args }: ToolRequest['toolCall']): string | undefined {
  const isShell = host.shellTools.includes(name);
  return isShell && typeof args?.command === 'string' ? args.command : undefined;
}

/**
 * The hooks that the Nest plugin and the LangChain adapter share. Creating them has no side
 * effects.
 */
export function createHooks(host: Host): HostMiddleware {
  const calls = new PlaywrightCalls(host);
  return {
    name: MIDDLEWARE_NAME,

    async wrapModelCall(request, handler) {
      host.questions.noteModelCall(await host.identify(request.runtime));
      const workspace = await host.workspace(request.runtime);
      if (!workspace) return handler(request);
      const names = request.tools?.map((tool) => (tool as { name?: string }).name);
      const shell = host.shellTools.find((name) => !names || names.includes(name));
      const prompt = promptText(
        settingsFor(host.config, workspace.path),
        shell ?? host.shellTools[0],
      );
      const missing = shell
        ? ''
        : `\nThis chat has no \`${host.shellTools[0]}\` tool, so the browser is unusable: tell the user that an admin must add it.`;
      const systemMessage = appendToSystemMessage(request.systemMessage, prompt + missing);
      return callWithPictures({ ...request, systemMessage }, workspace.sandbox, handler);
    },

    async afterModel(state, runtime) {
      // Ask at most one question, so that a reply cannot be matched to the wrong one.
      let hasAsked = false;
      for (const toolCall of pendingToolCalls(state.messages ?? [])) {
        const rawCommand = shellCommandOf(host, toolCall);
        if (rawCommand === undefined) continue;
        const facts = readCommand(withoutPrefix(rawCommand).command);
        if (await calls.askAhead({ toolCall, state, runtime }, facts, !hasAsked)) hasAsked = true;
      }
    },

    async wrapToolCall(request, handler) {
      const rawCommand = shellCommandOf(host, request.toolCall);
      if (rawCommand === undefined) {
        await provideSkill(host, request);
        return handler(request);
      }

      const { command, callId } = withoutPrefix(rawCommand);
      if (calls.isLeftToOuterMiddleware(callId)) return handler(request);
      const facts = readCommand(command);
      const usesPlaywright = facts.calls || facts.refusal || callId;
      if (usesPlaywright)
        return explainNotFound(await calls.run({ request, command, facts, handler }));
      await provideSkill(host, request);
      return explainNotFound(await handler(request));
    },
  };
}
