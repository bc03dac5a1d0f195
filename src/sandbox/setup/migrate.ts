/** Release 0.1.0 kept secrets, logins and logs in the workspace. This moves every conversation's out. */
import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { MAIN_AGENT } from '../../contract/caller';
import { Layout, StateLayout } from '../../contract/layout';
import type { Requester } from '../driver/driver';
import { retireBrowser } from '../driver/end-browser';
import { stateOf, type Deployment, type Place } from '../session/deployment';
import { markOpen } from '../session/open-marks';
import { Session } from '../session/session';
import { moveAutomaticFiles } from '../stock/automatic-files';
import { entriesOf, move, readJson, remove } from '../system/files';

/** One of the old settings files, which name the CLI that stock's client must be run from. */
function oldRequester(place: Place, settingsFiles: string[]): Requester {
  const old = settingsFiles.flatMap((file) => readJson<Deployment>(file) ?? []);
  const { install } = old.find((each) => each.install.fallbackReason) ?? {
    install: { cliVersion: '', cliDir: '' },
  };
  const caller = {
    conversation: 'migration',
    agent: MAIN_AGENT,
    call: 'migration',
    openSec: 0,
    audited: false,
  };
  return { deployment: { ...place, install }, settingsFile: '', caller };
}

async function moveSession(
  requester: Requester,
  old: StateLayout,
  session: Session,
): Promise<void> {
  const place = requester.deployment;
  if (session.running) {
    await retireBrowser(requester, session);
    session.noteWhyItEnded('upgraded');
  }
  const moved = new Session(
    join(stateOf(place).sessions, relative(old.sessions, session.directory)),
  );
  remove(session.file('endpoint'), session.file('config.json'));
  if (!entriesOf(session.directory).length) return;
  // A host that still runs the old release may have opened it again.
  await retireBrowser(requester, moved);
  move(session.directory, moved.directory);
  markOpen(place, moved);
}

/** True when there was anything to move. */
export async function migrateWorkspace(place: Place): Promise<boolean> {
  const { root } = new Layout(place.workspace);
  const old = new StateLayout(root);
  const settingsFiles = entriesOf(join(root, 'env')).filter((file) => file.endsWith('.json'));
  if (!settingsFiles.length && !existsSync(old.sessions)) return false;

  const requester = oldRequester(place, settingsFiles);
  await Promise.all(Session.allIn(old).map((session) => moveSession(requester, old, session)));
  for (const output of entriesOf(join(root, 'output')))
    moveAutomaticFiles(output, stateOf(place).logs(basename(output)));
  const uploadedRequests = entriesOf(join(root, 'incoming')).map((upload) =>
    join(upload, 'request.json'),
  );
  remove(old.sessions, old.running, join(root, 'journal'), ...uploadedRequests, ...settingsFiles);
  return true;
}
