import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { maskOf } from '../../shared/secrets/credentials';
import { toFailure } from '../../shared/text/errors';
import { Layout } from '../../shared/protocol/layout';
import { KEY_VARIABLE, SEALED_REQUEST_FILE, unseal } from '../../shared/secrets/sealed';
import {
  PROGRESS_MARK,
  RESULT_MARK,
  type SetupRequest,
  type SetupResult,
} from '../../shared/protocol/setup';
import { cjkFont, diagnose } from '../checks/doctor';
import type { Place } from '../session/deployment';
import { imageProxyIn } from '../session/image-proxy';
import { findFfmpeg } from '../stock/launch/ffmpeg';
import { readJson } from '../system/files';
import { withLock } from '../system/lock';
import { pointTagAt, PREBAKED_TAG } from './cli-package';
import { type Provided, provideInstall } from './install';
import type { Setup } from './setup';
import { migrateWorkspace } from './migrate';
import { installKey, stampedInstalls, stampEntry, writeStamp } from './stamp';
import { placeTrust, provideOutputKey, provideStateDirectory } from './state-directory';
import { installSystemPackage } from './system-packages';
import {
  daemonIdOf,
  hideWorkspaceFiles,
  placeEntry,
  placeManagedConfig,
  placeRuntime,
  placeSkill,
} from './workspace-files';

/** Installs whatever is missing. The stamp is written last, since it marks set-up as complete. */
async function bootstrap(setup: Setup, request: SetupRequest, uploaded: Place): Promise<Provided> {
  const layout = new Layout(uploaded.workspace);
  const place = { ...uploaded, runtimeDir: join(layout.root, 'runtime', request.runtimeId) };
  hideWorkspaceFiles(layout);
  if (await migrateWorkspace(place))
    setup.step('migration', 'Moved private files out of the workspace');
  if (placeRuntime(uploaded.runtimeDir, place.runtimeDir))
    setup.step('runtime', 'Wrote the launcher');
  if (placeSkill(place.runtimeDir, setup.settings.skillsDir))
    setup.step('skill', 'Wrote the skill');

  const key = installKey(request);
  const stamped = stampedInstalls(layout)[key];
  const provided = await provideInstall(setup, place, stamped);
  const { install } = provided;
  const needsConfig = install !== stamped || !readJson(layout.managedConfig);
  if (needsConfig && placeManagedConfig(layout, install.browser))
    setup.step('config', 'Wrote the browser config');
  placeEntry(
    { ...place, install },
    uploaded.runtimeDir,
    request.settingsId,
    stampEntry(key, install),
  );
  writeStamp(layout, key, install);
  return provided;
}

/** Installs into an image's shared directory, which every user's set-up can read. */
async function prebake(setup: Setup, place: Place): Promise<Provided> {
  process.umask(0o022);
  process.env.AGENTXIN_PLAYWRIGHT_PREBAKED = setup.store;
  const provided = await provideInstall(setup, place);
  if (!findFfmpeg(join(setup.store, 'browsers'))) await installSystemPackage(setup, 'ffmpeg');
  if (!(await cjkFont())) await installSystemPackage(setup, 'fonts');
  pointTagAt(setup, PREBAKED_TAG, provided.install.cliVersion);
  return provided;
}

/**
 * Creates the state directory, and returns a `Place` whose programs are still in the upload folder.
 * The caller must have the install lock.
 */
function uploadedPlace(request: SetupRequest, staging: string): Place {
  const { task, settings } = request;
  const runtimeDir = join(staging, 'runtime');
  // Prebaking probes in a throwaway workspace, and must leave no state in the image.
  const workspace = task === 'prebake' ? process.cwd() : request.workspace;
  const stateDir =
    task === 'prebake'
      ? join(staging, 'state')
      : provideStateDirectory(workspace, settings.stateDir);
  placeTrust(stateDir, request);
  const outputKey = provideOutputKey(stateDir);
  return {
    workspace,
    settings,
    runtimeDir,
    stateDir,
    outputKey,
    imageProxy: imageProxyIn(process.env),
    daemonId: daemonIdOf(runtimeDir, settings, outputKey),
  };
}

function readRequest(staging: string): SetupRequest {
  const key = process.env[KEY_VARIABLE] ?? '';
  delete process.env[KEY_VARIABLE];
  const sealed = readFileSync(join(staging, SEALED_REQUEST_FILE), 'utf8');
  return unseal(Buffer.from(sealed, 'base64'), key);
}

async function main(staging: string): Promise<SetupResult> {
  const request = readRequest(staging);
  const { task, workspace, settings } = request;
  const store = task === 'prebake' ? workspace : new Layout(workspace).root;
  const mask = maskOf(settings);
  const result: SetupResult = { steps: [] };
  const progress = (text: string): void => console.log(PROGRESS_MARK + text);
  const step = (name: string, text: string): void => {
    result.steps.push(name);
    progress(text);
  };

  let place: Place | undefined;
  const work = (): Promise<Provided> => {
    place = uploadedPlace(request, staging);
    result.stateDir = place.stateDir;
    const setup: Setup = { settings, stateDir: place.stateDir, store, step, progress };
    return task === 'prebake' ? prebake(setup, place) : bootstrap(setup, request, place);
  };
  try {
    mkdirSync(store, { recursive: true });
    const onWait = (): void => progress('Waiting for another install in this sandbox');
    Object.assign(result, await withLock(join(store, 'locks/install'), work, onWait));
  } catch (error) {
    const failure = toFailure(error, 'INSTALL_FAILED');
    result.failure = { code: failure.code, reason: failure.reason(mask) };
  }
  if (task === 'doctor' && place) result.checks = await diagnose(place, result.install, mask);
  return result;
}

void main(process.argv[2]).then((result) =>
  process.stdout.write(`${RESULT_MARK}${JSON.stringify(result)}\n`, () => process.exit(0)),
);
