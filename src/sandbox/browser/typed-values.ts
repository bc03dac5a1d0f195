import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';

const MAX_REMEMBERED = 200;

/** What the agent has put into pages, as far as a request alone does not tell it. */
export class TypedValues {
  private readonly passwords = new LRUCache<string, true>({ max: MAX_REMEMBERED });
  private readonly fileSizes = new LRUCache<string, number>({ max: MAX_REMEMBERED });

  notePassword(value: string): void {
    if (value) this.passwords.set(value, true);
  }

  isPassword(value: string): boolean {
    return this.passwords.has(value);
  }

  noteFile(path: string): void {
    this.fileSizes.set(basename(path), statSync(path, { throwIfNoEntry: false })?.size);
  }

  sizeOfFile(name: string): number | undefined {
    return this.fileSizes.get(name);
  }
}
