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
 * Loads Playwright's two bundles through V8's code cache, to avoid compiling megabytes of code on
 * every `open`. Call the returned function once the daemon is warm: it saves the cache, including
 * the functions compiled so far.
 */
export function useCodeCache(directory: string): () => void {
  const unsaved = new Map<string, Script>();
  const prototype = Module.prototype as unknown as Compilable;
  const compile = prototype._compile;
  prototype._compile = function (this: Compilable, source, filename, ...rest) {
    if (!/playwright-core\/lib\/(core|utils)Bundle\.js$/.test(filename))
      return compile.call(this, source, filename, ...rest);
    // V8 validates a cache only by the source's length, so the cache's name must change with the
    // file.
    const file = join(
      directory,
      `${digest([process.version, filename, statSync(filename).mtimeMs].join())}.v8`,
    );
    let cachedData: Buffer | undefined;
    try {
      cachedData = readFileSync(file);
    } catch {
      // There is no cache yet.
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
      // The cache is optional.
    }
    unsaved.clear();
  };
}
