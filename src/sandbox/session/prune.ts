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

/** The files that are too old, or that exceed the size budget once newer files are counted. */
function filesToPrune(files: string[], maxAgeMs: number, maxBytes = Infinity): string[] {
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
  remove(...filesToPrune(inState('logs').flatMap(entriesOf), DAY_MS, 200 * MB));
  remove(...filesToPrune([...inState('journal'), ...inWorkspace('incoming')], DAY_MS));
  // Settings contain secrets. A call that needs a pruned file writes it again.
  remove(...filesToPrune([...inState('settings'), ...inWorkspace('env')], 7 * DAY_MS));
  remove(
    ...filesToPrune(inState('logins'), REMEMBERED_MS),
    ...filesToPrune(inState('codes'), DAY_MS),
  );
  remove(...filesToPrune(inWorkspace('opened'), 90 * DAY_MS));
  remove(...filesToPrune(inState(CLOSED_VIEWS), deadlineMs('VIEW_LINK')));

  const hibernated = Session.allIn(state).filter((session) => session.launch && !session.running);
  const logs = hibernated.map((session) => session.file('daemon.log'));
  remove(...filesToPrune(logs, DAY_MS, 20 * MB));
  // Prune logins by age only, so that a large one never evicts another conversation's.
  const logins = hibernated.map((session) => session.file('saved.json'));
  for (const file of filesToPrune(logins, 7 * DAY_MS)) new Session(dirname(file)).forget();
}
