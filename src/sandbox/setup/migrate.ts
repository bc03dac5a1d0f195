/**
 * Moves private files that earlier releases kept in the workspace: logins (0.1.0) and output
 * (0.2.0).
 */
import { existsSync, lstatSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { unusedFilenameSync } from 'unused-filename';
import { MAIN_AGENT } from '../../shared/protocol/caller';
import { Layout, StateLayout } from '../../shared/protocol/layout';
import type { Requester } from '../lifecycle/browser-runner';
import { retireBrowser } from '../lifecycle/end-browser';
import { type Deployment, outputDirOf, type Place, stateOf } from '../session/deployment';
import { markOpen } from '../session/open-marks';
import { Session } from '../session/session';
import { moveAutomaticFiles } from '../stock/runtime/automatic-files';
import { entriesOf, move, readJson, remove } from '../system/files';

/**
 * A requester for stopping old browsers. The old settings files name the CLI install to use for one
 * that stock's client started.
 */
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

async function retireForUpgrade(requester: Requester, session: Session): Promise<void> {
  await retireBrowser(requester, session);
  session.noteWhyItEnded('upgraded');
}

async function moveSession(
  requester: Requester,
  old: StateLayout,
  session: Session,
): Promise<void> {
  const place = requester.deployment;
  if (session.running) await retireForUpgrade(requester, session);
  const moved = new Session(
    join(stateOf(place).sessions, relative(old.sessions, session.directory)),
  );
  remove(session.file('endpoint'), session.file('config.json'));
  if (!entriesOf(session.directory).length) return;
  // A host still on the old release may have reopened the session, so stop the copy moved earlier.
  await retireBrowser(requester, moved);
  move(session.directory, moved.directory);
  markOpen(place, moved);
}

async function moveLogins(place: Place): Promise<boolean> {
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

/** Release 0.1.0 named an output folder by its conversation alone. */
function newFolderFor(place: Place, folder: string): string {
  const name = basename(folder);
  return /^[\da-f]{12}$/.test(name) ? outputDirOf(place, name) : join(stateOf(place).output, name);
}

/**
 * Moves `from` into `to`. When a name is taken, both files are kept and the moved one is renamed.
 */
function merge(from: string, to: string): void {
  const areFolders = [from, to].every((path) =>
    lstatSync(path, { throwIfNoEntry: false })?.isDirectory(),
  );
  if (!areFolders) return move(from, unusedFilenameSync(to));
  for (const entry of entriesOf(from)) merge(entry, join(to, basename(entry)));
  remove(from);
}

async function moveOutput(place: Place): Promise<boolean> {
  const folders = entriesOf(new Layout(place.workspace).output);
  if (!place.settings.isWorkspaceShared || !folders.length) return false;

  // Stop these browsers first: they would keep writing to the old folder, and their videos are
  // complete only after they exit.
  const requester = oldRequester(place, entriesOf(join(place.stateDir, 'settings')));
  const writesThere = (session: Session): boolean =>
    folders.some(
      (folder) => newFolderFor(place, folder) === outputDirOf(place, session.conversation),
    );
  const writers = Session.allIn(stateOf(place)).filter(
    (session) => session.running && writesThere(session),
  );
  await Promise.all(writers.map((session) => retireForUpgrade(requester, session)));
  for (const folder of folders) merge(folder, newFolderFor(place, folder));
  return true;
}

/** True when there was anything to move. */
export async function migrateWorkspace(place: Place): Promise<boolean> {
  const movedLogins = await moveLogins(place);
  const movedOutput = await moveOutput(place);
  return movedLogins || movedOutput;
}
