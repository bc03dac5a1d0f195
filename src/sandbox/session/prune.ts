import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Layout } from '../../shared/protocol/layout';
import { deadlineMs } from '../system/deadlines';
import { entriesOf, remove } from '../system/files';
import { CLOSED_VIEWS } from './closed-views';
import { type Place, stateOf } from './deployment';
import { Session } from './session';
import { REMEMBERED_MS } from './vault';

const DAY_MS = 24 * 60 * 60_000;
const MB = 1024 * 1024;

/** The files that are too old, and those that do not fit beside the newer ones. */
function surplus(files: string[], maxAgeMs: number, maxBytes = Infinity): string[] {
  const newestFirst = files
    .flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats ? [{ file, stats }] : [];
    })
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  const unwanted: string[] = [];
  let keptBytes = 0;
  for (const { file, stats } of newestFirst) {
    const isTooOld = Date.now() - stats.mtimeMs > maxAgeMs;
    if (isTooOld || keptBytes + stats.size > maxBytes) unwanted.push(file);
    else keptBytes += stats.size;
  }
  return unwanted;
}

export function prune(place: Place): void {
  const state = stateOf(place);
  const inState = (folder: string): string[] => entriesOf(join(state.root, folder));
  const inWorkspace = (folder: string): string[] =>
    entriesOf(join(new Layout(place.workspace).root, folder));
  remove(...surplus(inState('logs').flatMap(entriesOf), DAY_MS, 200 * MB));
  remove(...surplus([...inState('journal'), ...inWorkspace('incoming')], DAY_MS));
  // Settings hold secrets. The next call that needs a pruned one writes it again.
  remove(...surplus([...inState('settings'), ...inWorkspace('env')], 7 * DAY_MS));
  remove(...surplus(inState('logins'), REMEMBERED_MS), ...surplus(inState('codes'), DAY_MS));
  remove(...surplus(inWorkspace('opened'), 90 * DAY_MS));
  remove(...surplus(inState(CLOSED_VIEWS), deadlineMs('VIEW_LINK')));

  const asleep = Session.allIn(state).filter((session) => session.launch && !session.running);
  const logs = asleep.map((session) => session.file('daemon.log'));
  remove(...surplus(logs, DAY_MS, 20 * MB));
  // Logins go by age alone, so that one conversation's size never costs another its own.
  const logins = asleep.map((session) => session.file('saved.json'));
  for (const file of surplus(logins, 7 * DAY_MS)) new Session(dirname(file)).forget();
}
