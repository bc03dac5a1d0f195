/**
 * "Automatic" files are the snapshots, console logs and long results that are saved without being
 * asked for. Only the agent reads them, so they are kept out of the public workspace.
 */
import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { entriesOf, move, writeAtomic } from '../../system/files';
import type { FileTemplate, StockContext, StockResponse } from './shapes';

const AUTOMATIC_NAME =
  /^(page-\d{4}-[\dTZ-]+\.yml|console-\d{4}-[\dTZ-]+\.log|result-[\da-f]{8}\.txt)$/;

function isAutomaticFile(path: string): boolean {
  return AUTOMATIC_NAME.test(basename(path));
}

/** The name that stock would give the file, or undefined if it is not an automatic one. */
function automaticNameOf({
  date = new Date(),
  suggestedFilename,
  prefix,
  ext,
}: FileTemplate): string | undefined {
  const name = `${prefix}-${date.toISOString().replace(/[:.]/g, '-')}.${ext}`;
  return !suggestedFilename && isAutomaticFile(name) ? name : undefined;
}

export function divertAutomaticFiles(context: StockContext, logsDir: string): void {
  const outputFile = context.outputFile.bind(context);
  context.outputFile = async (template, options) => {
    const name = automaticNameOf(template);
    if (!name) return outputFile(template, options);
    mkdirSync(logsDir, { recursive: true, mode: 0o700 });
    return join(logsDir, name);
  };
}

/** Moves automatic files that an unpatched daemon wrote to `outputDir`. Returns the moves. */
export function moveAutomaticFiles(
  outputDir: string,
  logsDir: string,
): [from: string, to: string][] {
  const files = entriesOf(outputDir).filter(isAutomaticFile);
  const moves = files.map((file): [string, string] => [file, join(logsDir, basename(file))]);
  for (const [from, to] of moves) move(from, to);
  return moves;
}

/** Otherwise, a failed write by stock would replace an existing file with a truncated one. */
export function makeWritesAtomic(response: StockResponse): void {
  response._writeFile = async ({ fileName }, content) => {
    const data = typeof content === 'string' ? response._context.redactSecrets(content) : content;
    // Write through a symlink or a device such as /dev/null, since a rename would replace it.
    const isRegularFile = lstatSync(fileName, { throwIfNoEntry: false })?.isFile() ?? true;
    const write = isRegularFile ? writeAtomic : writeFileSync;
    if (data !== null) write(fileName, data);
    response._writtenFiles.add(resolve(fileName));
  };
}
