/** The files that nobody asked for, which only the agent reads. They do not belong in the public workspace. */
import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { entriesOf, move, writeAtomic } from '../../system/files';
import type { FileTemplate, StockContext, StockResponse } from './shapes';

const AUTOMATIC_NAME =
  /^(page-\d{4}-[\dTZ-]+\.yml|console-\d{4}-[\dTZ-]+\.log|result-[\da-f]{8}\.txt)$/;

function isAutomaticFile(path: string): boolean {
  return AUTOMATIC_NAME.test(basename(path));
}

/** The name that stock would give it, if it is an automatic file. */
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

/** Stock leaves an empty or a cut file where a write fails, in place of what had that name. */
export function writeWholeFiles(response: StockResponse): void {
  response._writeFile = async ({ fileName }, content) => {
    const data = typeof content === 'string' ? response._context.redactSecrets(content) : content;
    // A link or a device, such as /dev/null, must stay what it is.
    const isPlain = lstatSync(fileName, { throwIfNoEntry: false })?.isFile() ?? true;
    const write = isPlain ? writeAtomic : writeFileSync;
    if (data !== null) write(fileName, data);
    response._writtenFiles.add(resolve(fileName));
  };
}
