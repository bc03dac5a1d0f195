import { digest } from '../../shared/secrets/digest';
import type { Layout } from '../../shared/protocol/layout';
import type { Install, SetupRequest } from '../../shared/protocol/setup';
import { readJson, writeAtomic } from '../system/files';

/**
 * The file that records a completed set-up. `cliVersion` and `browser` are from the latest one;
 * `installs` lists every install that agents in this sandbox use.
 */
interface Stamp {
  formatVersion: 1;
  cliVersion: string;
  browser?: string;
  installs: Record<string, Install>;
}

export function installKey({ runtimeId, settings }: SetupRequest): string {
  return digest(
    JSON.stringify([
      runtimeId,
      settings.cliVersion,
      settings.executablePath,
      settings.remoteBrowser?.endpoint.replace(/\?.*|\/\/.*@/g, ''),
      settings.remoteBrowser?.protocol,
    ]),
  );
}

export function stampedInstalls(layout: Layout): Record<string, Install> {
  const stamp = readJson<Partial<Stamp>>(layout.stamp);
  const entries = stamp?.formatVersion === 1 ? Object.entries(stamp.installs ?? {}) : [];
  return Object.fromEntries(
    entries.filter(
      ([, install]) =>
        typeof install?.cliDir === 'string' && typeof install.cliVersion === 'string',
    ),
  );
}

/** The substring that enter.sh looks for in the stamp. */
export function stampEntry(key: string, install: Install): string {
  return JSON.stringify({ [key]: install }).slice(1, -2);
}

/** The stamp must be one line, since enter.sh reads it with the shell's `read`. */
export function writeStamp(layout: Layout, key: string, install: Install): void {
  const stamp: Stamp = {
    formatVersion: 1,
    cliVersion: install.cliVersion,
    browser: install.browser,
    installs: { ...stampedInstalls(layout), [key]: install },
  };
  writeAtomic(layout.stamp, `${JSON.stringify(stamp)}\n`);
}
