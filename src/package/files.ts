import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function findRoot(directory: string): string {
  const isRoot = existsSync(join(directory, 'package.json')) || directory === dirname(directory);
  return isRoot ? directory : findRoot(dirname(directory));
}

/** The same from a bundle in dist/ and from a source file. */
const ROOT = findRoot(__dirname);

/** The path of a file that this package ships. */
export function packagePath(name: string): string {
  return join(ROOT, name);
}

export function packageText(name: string): string {
  return readFileSync(packagePath(name), 'utf8');
}
