import { readFileSync, statSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { digest } from '../../../shared/secrets/digest';
import { writeAtomic } from '../../system/files';

interface Compilable {
  exports: unknown;
  _compile(source: string, filename: string, ...rest: unknown[]): unknown;
}

/**
 * Playwright's two bundles are megabytes of code that V8 would compile on every `open`. This loads them through
 * a code cache. Call the result once the daemon is warm, to save a cache that holds what it has run.
 */
export function useCodeCache(directory: string): () => void {
  const unsaved = new Map<string, Script>();
  const prototype = Module.prototype as unknown as Compilable;
  const compile = prototype._compile;
  prototype._compile = function (this: Compilable, source, filename, ...rest) {
    if (!/playwright-core\/lib\/(core|utils)Bundle\.js$/.test(filename))
      return compile.call(this, source, filename, ...rest);
    // V8 checks only the length of the source, so the name must change with the file.
    const file = join(
      directory,
      `${digest([process.version, filename, statSync(filename).mtimeMs].join())}.v8`,
    );
    let cachedData: Buffer | undefined;
    try {
      cachedData = readFileSync(file);
    } catch {
      // The first launch of this version.
    }
    const script = new Script(Module.wrap(source), { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) unsaved.set(file, script);
    return script
      .runInThisContext()
      .call(this.exports, this.exports, createRequire(filename), this, filename, dirname(filename));
  };
  return () => {
    try {
      for (const [file, script] of unsaved) writeAtomic(file, script.createCachedData());
    } catch {
      // A cache is not worth a failure.
    }
    unsaved.clear();
  };
}
