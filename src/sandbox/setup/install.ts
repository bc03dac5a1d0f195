/** Provides a CLI version and a browser that have passed the probe together. */
import type { ErrorCode } from '../../shared/text/error-codes';
import { Failure } from '../../shared/text/errors';
import {
  isGuarded,
  type RemoteProtocol,
  type Settings,
  TESTED_CLI_VERSION,
} from '../../shared/protocol/settings';
import type { Install, SetupResult } from '../../shared/protocol/setup';
import { probe } from '../checks/probe';
import type { Place } from '../session/deployment';
import { isProgram } from '../system/files';
import { provideBrowser } from './browser';
import { type CliPackage, isTag, pointTagAt, provideCli } from './cli-package';
import type { Setup } from './setup';
import { isRoot } from './system-packages';

export type Provided = Pick<SetupResult, 'replaced'> & { install: Install };

function isIntact({ settings }: Setup, stamped: Install, cli: CliPackage): boolean {
  // Stock's client cannot enforce a policy, so probe again if the failure may have been temporary.
  if (stamped.fallbackMayPass && isGuarded(settings)) return false;
  const hasBrowser = stamped.browser ? isProgram(stamped.browser) : Boolean(settings.remoteBrowser);
  return stamped.cliDir === cli.cliDir && stamped.cliVersion === cli.cliVersion && hasBrowser;
}

/** The launch settings to try, best first. Chromium's sandbox never starts as root. */
function launchVariants({ remoteBrowser }: Settings): Partial<Install>[] {
  if (!remoteBrowser) return isRoot() ? [{}] : [{ isSandboxed: true }, {}];
  const protocols: RemoteProtocol[] = remoteBrowser.protocol
    ? [remoteBrowser.protocol]
    : ['playwright', 'cdp'];
  return protocols.map((protocol) => ({ protocol }));
}

/** Failures after which the next variant is tried. */
const RETRYABLE_CODES: ErrorCode[] = ['LAUNCH_FAILED', 'REMOTE_UNREACHABLE'];

async function probeVariants(
  place: Place,
  install: Install,
  [variant, ...others]: Partial<Install>[],
): Promise<Install> {
  const tried = { ...install, ...variant };
  try {
    return { ...tried, ...(await probe({ ...place, install: tried })) };
  } catch (error) {
    if (!others.length || !(error instanceof Failure && RETRYABLE_CODES.includes(error.code)))
      throw error;
    return probeVariants(place, install, others);
  }
}

function probeWithBrowser(setup: Setup, place: Place, cli: CliPackage): Promise<Install> {
  return provideBrowser(setup, cli, (install) =>
    probeVariants(place, install, launchVariants(setup.settings)),
  );
}

/** Installs and probes `TESTED_CLI_VERSION`. Undefined unless our daemon works with it. */
async function tryTestedVersion(setup: Setup, place: Place): Promise<Install | undefined> {
  try {
    const install = await probeWithBrowser(
      setup,
      place,
      await provideCli(setup, TESTED_CLI_VERSION),
    );
    return install.fallbackReason ? undefined : install;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/**
 * `stamped` is the result of an earlier set-up, which is reused without a probe while it is intact.
 */
export async function provideInstall(
  setup: Setup,
  place: Place,
  stamped?: Install,
): Promise<Provided> {
  const wanted = setup.settings.cliVersion;
  const cli = await provideCli(setup, wanted);
  if (stamped && isIntact(setup, stamped, cli)) return { install: stamped };

  const found = await probeWithBrowser(setup, place, cli).catch((error: unknown) => {
    if (error instanceof Failure && error.code === 'LAUNCH_FAILED') return error;
    throw error;
  });
  const reason = found instanceof Failure ? 'its browser did not start' : found.fallbackReason;
  const mayReplace = reason && isTag(wanted) && cli.cliVersion !== TESTED_CLI_VERSION;
  const replacement = mayReplace && (await tryTestedVersion(setup, place));
  if (replacement) {
    pointTagAt(setup, wanted, TESTED_CLI_VERSION);
    return { install: replacement, replaced: { cliVersion: cli.cliVersion, reason } };
  }
  if (found instanceof Failure) throw found;
  return { install: found };
}
