import { posix } from 'node:path';
import { settingsFor } from '../config/resolve';
import { messageOf } from '../contract/errors';
import { DEFAULT_WORKSPACE, Layout } from '../contract/layout';
import type { Host } from './host';
import type { ToolRequest } from './types';

/** Writes the skill when a call is about to read it, whatever the tool, so that reading never waits for the install. */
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
    if (workspace)
      await host.bootstrapper.writeSkill(
        workspace,
        settingsFor(host.config, workspace.path).skillsDir,
      );
  } catch (error) {
    host.logger.warn(`The skill could not be written: ${messageOf(error)}`);
  }
}
