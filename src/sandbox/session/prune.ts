import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Layout } from '../../contract/layout';
import { entriesOf, remove } from '../system/files';
import { Session } from './session';

const DAY_MS = 24 * 60 * 60_000;
const MB = 1024 * 1024;

/** Files that nobody asked for. Screenshots, downloads and anything given a name do not match. */
const AUTOMATIC = /^(page-\d{4}-[\dTZ-]+\.yml|console-\d{4}-[\dTZ-]+\.log|result-[\da-f]{8}\.txt)$/;

/** The files that are too old, and the oldest of those that do not fit. */
function surplus(files: string[], maxAgeMs: number, maxBytes = Infinity): string[] {
  const known = files.flatMap((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? [{ file, stats }] : [];
  });
  let bytes = 0;
  const newestFirst = known.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  return newestFirst
    .filter(
      ({ stats }) => (bytes += stats.size) > maxBytes || Date.now() - stats.mtimeMs > maxAgeMs,
    )
    .map(({ file }) => file);
}

export function prune({ root }: Layout): void {
  const below = (directory: string): string[] =>
    entriesOf(`${root}/${directory}`).flatMap(entriesOf);
  remove(
    ...surplus(
      below('output').filter((file) => AUTOMATIC.test(basename(file))),
      DAY_MS,
      200 * MB,
    ),
  );
  remove(
    ...surplus(
      ['journal', 'incoming'].flatMap((directory) => entriesOf(`${root}/${directory}`)),
      DAY_MS,
    ),
  );
  // Settings hold secrets. The next call that needs a pruned one writes it again.
  remove(...surplus(entriesOf(`${root}/env`), 7 * DAY_MS));

  const asleep = below('sessions')
    .map((directory) => new Session(directory))
    .filter((session) => session.launch && !session.running);
  remove(
    ...surplus(
      asleep.map((session) => session.file('daemon.log')),
      DAY_MS,
      20 * MB,
    ),
  );
  for (const file of surplus(
    asleep.map((session) => session.file('saved.json')),
    7 * DAY_MS,
    100 * MB,
  ))
    new Session(dirname(file)).forget();
}
