/** `read --save`: the text goes to a private file, and the result only describes it. */

import { appendFileSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { AgentError } from '../../../shared/text/errors';
import { clip } from '../../../shared/text/print';
import { own, text } from '../../../shared/text/text';
import { resultSection, type Section } from '../../command/outcome';
import { outputDirOf } from '../../session/deployment';
import { loginFileToSave } from '../../session/login-files';
import { BYTE_ORDER_MARK } from '../../session/wire';
import { writeAtomic } from '../../system/files';
import type { Call } from '../call';

const LINES_SHOWN = 5;
const MAX_LINE_CHARS = 200;

type Origin = Pick<Call, 'deployment' | 'caller' | 'cwd'>;

function pathFor({ deployment, caller, cwd }: Origin, name: string, extension: string): string {
  if (!name) {
    const time = new Date().toISOString().replace(/[:.]/g, '-');
    return join(outputDirOf(deployment, caller.conversation), `read-${time}.${extension}`);
  }
  // In `read --save role=table`, the target has become the flag's value.
  if (!extname(name) || /^[a-z~]+=/.test(name))
    throw new AgentError(
      text`--save takes a file name with an extension, as in --save=orders.csv, and got ${name}. Put a target before --save.`,
    );
  const path = loginFileToSave(deployment, caller.conversation, resolve(cwd, name));
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new AgentError(text`${path} is not a file. Give --save another name.`);
  return path;
}

export class SavedText {
  private readonly path: string;
  private firstLines: string[] = [];
  private lineCount = 0;

  /**
   * An empty name is replaced by a generated one. The first `append` overwrites an existing file.
   */
  constructor(origin: Origin, name: string, extension: string) {
    this.path = pathFor(origin, name, extension);
  }

  /** An empty name matches any file. */
  isNamed(origin: Origin, name: string): boolean {
    return !name || pathFor(origin, name, '') === this.path;
  }

  /** The text must already be masked. */
  append(content: string): void {
    if (this.lineCount) appendFileSync(this.path, `${content}\n`, { mode: 0o600 });
    else writeAtomic(this.path, `${content}\n`, 0o600);
    const lines = content.replace(BYTE_ORDER_MARK, '').split('\n');
    this.lineCount += lines.length;
    this.firstLines = [...this.firstLines, ...lines.slice(0, LINES_SHOWN)].slice(0, LINES_SHOWN);
  }

  /** Without a count of rows, the size is given in lines. */
  describe(rowCount?: number): Section {
    if (!this.lineCount) return resultSection(text`Nothing was saved.`);
    const count = rowCount ?? this.lineCount;
    const unit = (rowCount === undefined ? 'line' : 'row') + (count === 1 ? '' : 's');
    return resultSection(
      text`Saved ${count} ${own(unit)} to ${this.path}`,
      ...this.firstLines.map((line) => own(clip(line, MAX_LINE_CHARS))),
    );
  }
}

/** The result for a complete text: printed, or saved if `--save` gave a name. */
export function printedOrSaved(
  origin: Origin,
  name: string | undefined,
  { content, extension, rowCount }: { content: string; extension: string; rowCount?: number },
): Section {
  if (name === undefined) return resultSection(own(content));
  const file = new SavedText(origin, name, extension);
  file.append(content);
  return file.describe(rowCount);
}
