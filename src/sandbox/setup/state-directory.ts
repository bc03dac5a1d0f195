import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { digest } from '../../shared/secrets/digest';
import { Failure, messageOf } from '../../shared/text/errors';
import { isInside } from '../../shared/protocol/layout';
import type { SetupRequest } from '../../shared/protocol/setup';
import { text } from '../../shared/text/text';
import { trustFilesOf } from '../session/network-env';
import { readText, writeAtomic } from '../system/files';

const FOLDER_NAME = 'agentxin-playwright';

/** Resolves symlinks in the part of the path that exists. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

/** Creates the folder with access for this user only. Throws if another user owns it. */
function makePrivateFolder(directory: string): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  // In a shared temporary directory, another user may have created it first.
  const stats = lstatSync(directory);
  if (!stats.isDirectory() || stats.uid !== process.geteuid?.())
    throw new Error(`${directory} belongs to another user`);
  chmodSync(directory, 0o700);
}

function defaultParents(): string[] {
  const homes = [process.env.XDG_STATE_HOME ?? '', join(homedir(), '.local/state')];
  const temporary = [tmpdir(), '/tmp'].map((directory) =>
    join(directory, `${FOLDER_NAME}-${process.geteuid?.()}`),
  );
  return [...homes.filter(isAbsolute).map((home) => join(home, FOLDER_NAME)), ...temporary];
}

/** Creates this workspace's state directory, in the first location that is private and writable. */
export function provideStateDirectory(workspace: string, stateDir: string | undefined): string {
  const isPublic = (path: string): boolean => isInside(realPath(workspace), realPath(path));
  if (stateDir && isPublic(stateDir)) {
    throw new Failure(
      'CONFIG_INVALID',
      text`stateDir is ${stateDir}, inside the workspace, whose files the host serves without a login.`,
    );
  }
  let problem = 'every usual place lies inside the workspace';
  for (const parent of stateDir ? [stateDir] : defaultParents().filter((path) => !isPublic(path))) {
    const directory = join(parent, digest(workspace));
    try {
      // A configured `stateDir` may be shared by several users, so leave its permissions alone.
      if (!stateDir) makePrivateFolder(parent);
      makePrivateFolder(directory);
      return directory;
    } catch (error) {
      problem = messageOf(error);
    }
  }
  throw new Failure(
    'DISK_READ_ONLY',
    text`There is no private place for logins (see stateDir): ${problem}`,
  );
}

/** The secret from which the output folders' names are derived. */
export function provideOutputKey(stateDir: string): string {
  const file = join(stateDir, 'output.key');
  const key = readText(file) ?? randomBytes(16).toString('hex');
  writeAtomic(file, key, 0o600);
  return key;
}

export function placeTrust(stateDir: string, { settings, trust }: SetupRequest): void {
  const files = trustFilesOf({ stateDir, settings });
  if (!trust || !files) return;
  // NODE_EXTRA_CA_CERTS names a single file, so include the one that the image already sets.
  const imagePem = readText(process.env.NODE_EXTRA_CA_CERTS ?? '') ?? '';
  writeAtomic(files.pemFile, `${trust.pem}\n${imagePem}`);
  writeAtomic(files.database, Buffer.from(trust.database, 'base64'));
  if (trust.proxyIdentity) writeAtomic(files.proxyIdentity, trust.proxyIdentity, 0o600);
}
