import { text, type Wording } from '../../shared/text/text';
import { withSetting } from '../browser/tabs/replay';
import type { Execution } from './execution';

const LOGIN_WARNING = text`This file holds the browser's login. Do not print or share it, and delete it when you are done.`;

/** Keeps track of what a command that succeeded has set or started. Returns what the agent must know of it. */
export function rememberEffects({ verb, call, place }: Execution): Wording[] {
  const { saved } = call.browser;
  const key = verb.setting?.(call.request);
  const holder = place?.tab ?? saved;
  if (key !== undefined) holder.settings = withSetting(holder.settings, key, call.request);
  saved.recordings.delete(verb.name);
  if (verb.recordsUntil) saved.recordings.add(verb.recordsUntil);
  return verb.writesLogin ? [LOGIN_WARNING] : [];
}
