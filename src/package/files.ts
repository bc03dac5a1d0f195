import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function findRoot(directory: string): string {
  const isRoot = existsSync(join(directory, 'package.json')) || directory === dirname(directory);
  return isRoot ? directory : findRoot(dirname(directory));
}

/** The package's root, whether this code runs from dist/ or from src/. */
const ROOT = findRoot(__dirname);

/** The path of a file that this package ships. */
export function packagePath(name: string): string {
  return join(ROOT, name);
}

export function packageText(name: string): string {
  return readFileSync(packagePath(name), 'utf8');
}
