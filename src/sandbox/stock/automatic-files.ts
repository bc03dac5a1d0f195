/** The files that nobody asked for, which only the agent reads. They do not belong in the public workspace. */
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { entriesOf, move } from '../system/files';
import type { StockContext } from './shapes';

const AUTOMATIC_NAME =
  /^(page-\d{4}-[\dTZ-]+\.yml|console-\d{4}-[\dTZ-]+\.log|result-[\da-f]{8}\.txt)$/;

function isAutomaticFile(path: string): boolean {
  return AUTOMATIC_NAME.test(basename(path));
}

export function divertAutomaticFiles(context: StockContext, logsDir: string): void {
  const outputFile = context.outputFile.bind(context);
  context.outputFile = async (template, options) => {
    const path = await outputFile(template, options);
    if (template.suggestedFilename || !isAutomaticFile(path)) return path;
    mkdirSync(logsDir, { recursive: true, mode: 0o700 });
    return join(logsDir, basename(path));
  };
}

/** For a daemon that is not ours, which writes them beside the screenshots. Returns each old and new path. */
export function moveAutomaticFiles(
  outputDir: string,
  logsDir: string,
): [from: string, to: string][] {
  const files = entriesOf(outputDir).filter(isAutomaticFile);
  const moves = files.map((file): [string, string] => [file, join(logsDir, basename(file))]);
  for (const [from, to] of moves) move(from, to);
  return moves;
}
