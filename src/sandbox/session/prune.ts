import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Layout } from '../../contract/layout';
import { entriesOf, remove } from '../system/files';
import { Session } from './session';

const DAY_MS = 24 * 60 * 60_000;
const MB = 1024 * 1024;

/** Files that nobody asked for. Screenshots, downloads and anything given a name do not match. */
const AUTOMATIC = /^(page-\d{4}-[\dTZ-]+\.yml|console-\d{4}-[\dTZ-]+\.log|result-[\da-f]{8}\.txt)$/;

/** The files that are too old, and the oldest of those that do not fit. */
function surplus(files: string[], maxAgeMs: number, maxBytes = Infinity): string[] {
  const newestFirst = files
    .flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats ? [{ file, stats }] : [];
    })
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  const unwanted: string[] = [];
  let bytes = 0;
  for (const { file, stats } of newestFirst) {
    bytes += stats.size;
    if (bytes > maxBytes || Date.now() - stats.mtimeMs > maxAgeMs) unwanted.push(file);
  }
  return unwanted;
}

export function prune({ root }: Layout): void {
  const inside = (folder: string): string[] => entriesOf(join(root, folder));
  const outputFiles = inside('output').flatMap(entriesOf);
  const automaticFiles = outputFiles.filter((file) => AUTOMATIC.test(basename(file)));
  remove(...surplus(automaticFiles, DAY_MS, 200 * MB));
  remove(...surplus([...inside('journal'), ...inside('incoming')], DAY_MS));
  // Settings hold secrets. The next call that needs a pruned one writes it again.
  remove(...surplus(inside('env'), 7 * DAY_MS));

  const asleep = inside('sessions')
    .flatMap(entriesOf)
    .map((directory) => new Session(directory))
    .filter((session) => session.launch && !session.running);
  const logs = asleep.map((session) => session.file('daemon.log'));
  remove(...surplus(logs, DAY_MS, 20 * MB));
  const logins = asleep.map((session) => session.file('saved.json'));
  for (const file of surplus(logins, 7 * DAY_MS, 100 * MB)) new Session(dirname(file)).forget();
}
