import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Variable } from '../session/steps';

const MAX_REMEMBERED = 200;

/** What the agent has put into pages, as far as a request alone does not tell it. */
export class TypedValues {
  /** Each with its number. */
  private readonly passwords = new LRUCache<string, number>({ max: MAX_REMEMBERED });
  private passwordCount = 0;
  private readonly fileSizes = new LRUCache<string, number>({ max: MAX_REMEMBERED });

  notePassword(value: string): void {
    if (value && !this.passwords.has(value)) this.passwords.set(value, (this.passwordCount += 1));
  }

  isPassword(value: string): boolean {
    return this.passwords.has(value);
  }

  variableFor(password: string): Variable {
    const number = this.passwords.get(password);
    return { variable: number === 1 ? 'PASSWORD' : `PASSWORD_${number}` };
  }

  noteFile(path: string): void {
    this.fileSizes.set(basename(path), statSync(path, { throwIfNoEntry: false })?.size);
  }

  sizeOfFile(name: string): number | undefined {
    return this.fileSizes.get(name);
  }
}
