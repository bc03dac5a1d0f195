import { MAIN_AGENT } from '../../shared/protocol/caller';
import { AgentError, Failure } from '../../shared/text/errors';
import { opensBrowser } from '../../shared/protocol/refusals';
import { type Capability, isGuarded, type Settings } from '../../shared/protocol/settings';
import { own, text } from '../../shared/text/text';
import type { Declaration } from './declaration';
import type { CommandRequest } from './request';

export function requireCapability(
  { policy }: Settings,
  capability: Capability | undefined,
  what: string,
): void {
  if (!capability || !policy.denied.includes(capability)) return;
  throw new Failure(
    'POLICY_DENIED',
    own(
      `${what} needs the capability "${capability}", which the option deniedCapabilities denies this agent.`,
    ),
  );
}

/** A config file could replace our proxy or load code into the daemon. */
function flagOutsidePolicy(verb: Declaration, { stockFlags }: CommandRequest): string | undefined {
  if (stockFlags.config) return '--config';
  const namesOtherBrowser = stockFlags.browser && stockFlags.browser !== 'chromium';
  return opensBrowser(verb.name) && namesOtherBrowser ? '--browser' : undefined;
}

/** Throws unless the admin's policy allows this command. */
export function admit(verb: Declaration, request: CommandRequest, settings: Settings): void {
  if (!isGuarded(settings)) return;
  if (verb.isUnknown) {
    throw new Failure(
      'POLICY_DENIED',
      text`\`${verb.name}\` is unknown to this plugin, so a policy refuses it.`,
    );
  }
  requireCapability(settings, verb.capability, `\`${verb.name}\``);
  for (const [flag, capability] of Object.entries(verb.flagCapabilities ?? {})) {
    if (request.stockFlags[flag])
      requireCapability(settings, capability, `\`${verb.name} --${flag}\``);
  }
  const flag = flagOutsidePolicy(verb, request);
  if (flag) {
    throw new Failure(
      'POLICY_DENIED',
      own(`${flag} would start a browser outside the admin's policy.`),
      own(`Run the same command without ${flag}.`),
    );
  }
}

/** Throws if a sub-agent would end or replace a browser that other agents (`users`) use. */
export function admitAgent(verb: Declaration, agent: string, users: () => string[]): void {
  if (agent === MAIN_AGENT || !verb.subAgents) return;
  if (verb.subAgents === 'if-unshared' && users().every((user) => user === agent)) return;
  throw new AgentError(
    text`Only the main agent may run \`${own(verb.name)}\` on a browser that others use.`,
    text`Run \`playwright-cli reload\` for your page or \`playwright-cli close\` for your tabs. For a login of your own, run: playwright-cli -s=<name> open <url>`,
  );
}
