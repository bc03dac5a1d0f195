import { text, type Wording } from '../../shared/text/text';
import { withSetting } from '../browser/tabs/replay';
import type { Execution } from './execution';

const LOGIN_WARNING = text`This file holds the browser's login. Do not print or share it, and delete it when you are done.`;

/**
 * Records the setting or recording that a successful command started, for use after a restart.
 * Returns any warning for the agent.
 */
export function rememberEffects({ verb, call, place }: Execution): Wording[] {
  const { saved } = call.browser;
  const key = verb.setting?.(call.request);
  const owner = place?.tab ?? saved;
  if (key !== undefined) owner.settings = withSetting(owner.settings, key, call.request);
  saved.recordings.delete(verb.name);
  if (verb.recordsUntil) saved.recordings.add(verb.recordsUntil);
  return verb.writesLogin ? [LOGIN_WARNING] : [];
}
