import { randomBytes } from 'node:crypto';
import {
  accessSync,
  constants,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

export function temporaryName(path: string): string {
  return `${path}.${randomBytes(4).toString('hex')}.tmp`;
}

/** Other processes see either the old content or the new, never a partial write. */
export function writeAtomic(path: string, content: string | Uint8Array, mode = 0o644): void {
  const temporary = temporaryName(path);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, path);
  } finally {
    remove(temporary);
  }
}

export function writePrivateJson(path: string, value: unknown): void {
  writeAtomic(path, JSON.stringify(value), 0o600);
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function readText(path: string): string | undefined {
  return attempt(() => readFileSync(path, 'utf8'));
}

export function readJson<T>(path: string): T | undefined {
  return attempt(() => JSON.parse(readFileSync(path, 'utf8')) as T);
}

/** The full paths of a directory's entries, sorted. Empty if the directory is missing. */
export function entriesOf(directory: string): string[] {
  return (attempt(() => readdirSync(directory)) ?? []).sort().map((name) => join(directory, name));
}

export function remove(...paths: string[]): void {
  for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Replaces `to`. Falls back to copying across file systems. */
export function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  remove(to);
  try {
    renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    remove(from);
  }
}

/** The paths of all files below a directory, relative to it. */
export function filesBelow(directory: string): string[] {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(directory, name)).isFile())
    .sort();
}

function allows(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

export function isWritable(path: string): boolean {
  return allows(path, constants.W_OK);
}

export function isProgram(path: string): boolean {
  return allows(path, constants.X_OK) && statSync(path).isFile();
}

/** Every match on PATH, in the order of `names`, excluding our own shims. */
export function programsOnPath(...names: string[]): string[] {
  const directories = (process.env.PATH ?? '')
    .split(':')
    .filter(
      (directory) =>
        directory.startsWith('/') && !/\/playwright-cli\/runtime\/\w+\/bin$/.test(directory),
    );
  return names
    .flatMap((name) => directories.map((directory) => join(directory, name)))
    .filter(isProgram);
}
