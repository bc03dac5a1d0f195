import { posix } from 'node:path';
import { Workspace } from '../bootstrap/workspace';
import { configFailure, settingsFor } from '../config/resolve';
import { DEFAULT_WORKSPACE, Layout } from '../shared/protocol/layout';
import type { Settings } from '../shared/protocol/settings';
import { messageOf } from '../shared/text/errors';
import { callerFor } from './caller';
import type { Host } from './host';
import { loginKeyFor } from './login-key';
import { SideChannel } from './side-channel';
import type { Runtime, ToolRequest } from './types';

/** Starts a spare browser. Does nothing in a sandbox that is not set up yet. */
async function startBrowserAhead(
  host: Host,
  workspace: Workspace,
  settings: Settings,
  runtime: Runtime | undefined,
): Promise<void> {
  if (configFailure(host.config)) return;
  const entryScript = workspace.layout.entry(await host.bootstrapper.settingsId(settings));
  const identity = await host.identify(runtime);
  const caller = callerFor(identity, undefined, false);
  const loginKey = await loginKeyFor(host.config, identity);
  await new SideChannel(workspace.sandbox, entryScript, caller, loginKey).request(
    'spare',
    'default',
    {},
  );
}

/**
 * Writes the skill's files just before any tool reads them, so that reading them never waits for
 * the install.
 */
export async function provideSkill(host: Host, { toolCall, runtime }: ToolRequest): Promise<void> {
  const directory = host.config.values.skillsDir ?? new Layout(DEFAULT_WORKSPACE).defaultSkillsDir;
  const [parent, name] = [posix.basename(posix.dirname(directory)), posix.basename(directory)];
  const text = Object.values(toolCall.args ?? {})
    .flat()
    .filter((value) => typeof value === 'string')
    .join('\n');
  if (
    !text.includes(`${parent}/${name}`) &&
    !(text.includes(name) && /SKILL\.md|references\//.test(text))
  )
    return;
  try {
    const workspace = await host.workspace(runtime);
    if (!workspace) return;
    const settings = settingsFor(host.config, workspace.path);
    await host.bootstrapper.writeSkill(workspace, settings.skillsDir);
    if (text.includes('SKILL.md'))
      startBrowserAhead(host, workspace, settings, runtime).catch(() => undefined);
  } catch (error) {
    host.logger.warn(`The skill could not be written: ${messageOf(error)}`);
  }
}
