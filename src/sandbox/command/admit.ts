import { Failure } from '../../contract/errors';
import { isGuarded, type Capability, type Settings } from '../../contract/settings';
import { categoryOf } from '../../contract/verbs';
import type { Command } from './command-line';

export function requireCapability(
  { policy }: Settings,
  capability: Capability | undefined,
  what: string,
): void {
  if (capability && policy.denied.includes(capability)) {
    throw new Failure(
      'POLICY_DENIED',
      `${what} needs the capability "${capability}", which the option deniedCapabilities denies this agent.`,
    );
  }
}

/** Throws unless the admin's policy allows this command. */
export function admit({ verb: { name }, flags }: Command, settings: Settings): void {
  if (!isGuarded(settings)) return;
  const category = categoryOf(name);
  if (!category)
    throw new Failure(
      'POLICY_DENIED',
      `\`${name}\` is unknown to this plugin, so a policy refuses it.`,
    );
  requireCapability(settings, category.capability, `\`${name}\``);
  if (name === 'drop' && flags.path) requireCapability(settings, 'upload', '`drop --path`');
  if (name === 'open' && flags.profile) requireCapability(settings, 'storage', '`open --profile`');
  // A config file can replace the proxy and load code into the daemon.
  const unguarded = flags.config
    ? '--config'
    : name === 'open' && flags.browser && flags.browser !== 'chromium'
      ? '--browser'
      : undefined;
  if (unguarded)
    throw new Failure(
      'POLICY_DENIED',
      `${unguarded} would start a browser outside the admin's policy.`,
      `Run the same command without ${unguarded}.`,
    );
}
