import { AgentError, Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { cliFor } from '../command/errors';
import type { CommandRequest } from '../command/request';
import { Session } from '../session/session';
import { describeLaunch } from '../stock/launch/describe-launch';
import type { StockCommandLine } from '../stock/runtime/tools';
import { defineVerb } from './define';

const SNAPSHOT_TO_FILE: StockCommandLine = {
  verb: 'snapshot',
  args: [],
  stockFlags: { filename: '<auto>' },
};

function endpointsIn({ args, stockFlags }: Pick<CommandRequest, 'args' | 'stockFlags'>): string[] {
  return [args[0], stockFlags.cdp, stockFlags.endpoint].filter(Boolean).map(String);
}

export const attach = defineVerb({
  name: 'attach',
  needsTab: true,
  endsBrowsers: 'own',
  kind: 'read',
  capability: 'attach',
  subAgents: 'if-unshared',
  argsAre: 'session',

  async launch(invocation, runner) {
    const { deployment, request, caller } = invocation;
    const [target] = request.args;
    if (request.stockFlags.extension)
      throw new Failure(
        'COMMAND_REFUSED',
        text`\`attach --extension\` needs a person at a desktop browser.`,
      );
    if (endpointsIn(request).length !== 1) {
      throw new AgentError(
        text`attach takes exactly one of [name], --cdp and --endpoint. Example: playwright-cli attach tw-1a2b3c`,
      );
    }
    if (target && Session.named(deployment, caller.conversation, target).launch?.mode === 'open') {
      throw new AgentError(
        text`'${target}' is your own browser and needs no attach. Run: ${cliFor(target)} snapshot`,
      );
    }
    const flags = target ? { ...request.stockFlags, endpoint: target } : request.stockFlags;
    const described = {
      name: request.session,
      flags,
      openedBy: caller.agent,
      openerIdentity: caller.identity,
    };
    return runner.attach(invocation, describeLaunch(deployment, { ...described, mode: 'attach' }));
  },

  summary({ request }) {
    const { session } = request;
    const [endpoint] = endpointsIn(request);
    return {
      text: text`### Session \`${session}\` created, attached to \`${endpoint}\`.\nRun commands with: ${cliFor(session)} <command>\n`,
      fields: { session, pid: process.pid, endpoint: text`${endpoint}` },
    };
  },

  run: ({ stock }) => stock.run(SNAPSHOT_TO_FILE),
});
