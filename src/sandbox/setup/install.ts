/** Gets a pair of CLI and browser that has passed the probe. */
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
  // Under a policy the stock client is no use, so a fault that may have passed is tried again.
  if (stamped.fallbackMayPass && isGuarded(settings)) return false;
  const hasBrowser = stamped.browser ? isProgram(stamped.browser) : Boolean(settings.remoteBrowser);
  return stamped.cliDir === cli.cliDir && stamped.cliVersion === cli.cliVersion && hasBrowser;
}

/** The ways in which the browser may start, the best first. Chromium's sandbox never starts as root. */
function waysToStart({ remoteBrowser }: Settings): Partial<Install>[] {
  if (!remoteBrowser) return isRoot() ? [{}] : [{ isSandboxed: true }, {}];
  const protocols: RemoteProtocol[] = remoteBrowser.protocol
    ? [remoteBrowser.protocol]
    : ['playwright', 'cdp'];
  return protocols.map((protocol) => ({ protocol }));
}

/** Failures that another way to start might not meet. */
const MAY_DEPEND_ON_WAY: ErrorCode[] = ['LAUNCH_FAILED', 'REMOTE_UNREACHABLE'];

async function probeEachWay(
  place: Place,
  install: Install,
  [way, ...others]: Partial<Install>[],
): Promise<Install> {
  const tried = { ...install, ...way };
  try {
    return { ...tried, ...(await probe({ ...place, install: tried })) };
  } catch (error) {
    if (!others.length || !(error instanceof Failure && MAY_DEPEND_ON_WAY.includes(error.code)))
      throw error;
    return probeEachWay(place, install, others);
  }
}

function probeWithBrowser(setup: Setup, place: Place, cli: CliPackage): Promise<Install> {
  return provideBrowser(setup, cli, (install) =>
    probeEachWay(place, install, waysToStart(setup.settings)),
  );
}

/** The version that we test with, if it can be had and does better. */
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

/** `stamped` is what an earlier set-up found, which needs no new probe while it is whole. */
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
