import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { maskOf } from '../../contract/credentials';
import { toFailure } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import {
  PROGRESS_MARK,
  RESULT_MARK,
  type Install,
  type SetupRequest,
  type SetupResult,
} from '../../contract/setup';
import { cjkFont, diagnose } from '../checks/doctor';
import { probe } from '../checks/probe';
import { findFfmpeg } from '../stock/ffmpeg';
import { isProgram, readJson, writeAtomic } from '../system/files';
import { withLock } from '../system/lock';
import { provideBrowser } from './browser';
import { provideCli } from './cli-package';
import type { Job } from './job';
import { installKey, stampedInstalls, stampEntry, writeStamp } from './stamp';
import { installSystemPackage } from './system-packages';
import {
  daemonIdOf,
  hideWorkspaceFiles,
  placeEntry,
  placeManagedConfig,
  placeRuntime,
  placeSkill,
} from './workspace-files';

/** Repairs what is missing, and writes the stamp last. */
async function bootstrap(job: Job, request: SetupRequest, uploaded: string): Promise<Install> {
  const { workspace, settings, runtimeId } = request;
  const layout = new Layout(workspace);
  const runtimeDir = join(layout.root, 'runtime', runtimeId);
  const place = { workspace, settings, runtimeDir, daemonId: daemonIdOf(uploaded) };
  if (placeRuntime(uploaded, runtimeDir)) job.step('runtime', 'Wrote the launcher');
  if (placeSkill(runtimeDir, settings.skillsDir)) job.step('skill', 'Wrote the skill');

  const cli = await provideCli(job);
  const key = installKey(request);
  const stamped: Install | undefined = stampedInstalls(layout)[key];
  const intact =
    stamped?.cliDir === cli.cliDir &&
    stamped.cliVersion === cli.cliVersion &&
    (stamped.browser ? isProgram(stamped.browser) : settings.remoteBrowser);
  const install = intact
    ? stamped
    : await provideBrowser(job, cli, (candidate) => probe({ ...place, install: candidate }));

  if ((!intact || !readJson(layout.managedConfig)) && placeManagedConfig(layout, install.browser))
    job.step('config', 'Wrote the browser config');
  placeEntry({ ...place, install }, request.settingsId, stampEntry(key, install));
  writeStamp(layout, key, install);
  return install;
}

/** Fills a directory that any user's bootstrap can read. The test launch uses a throwaway workspace. */
async function prebake(job: Job, uploaded: string, workspace: string): Promise<Install> {
  process.umask(0o022);
  process.env.AGENTXIN_PLAYWRIGHT_PREBAKED = job.store;
  const cli = await provideCli(job);
  const place = {
    workspace,
    settings: job.settings,
    runtimeDir: uploaded,
    daemonId: daemonIdOf(uploaded),
  };
  const install = await provideBrowser(job, cli, (candidate) =>
    probe({ ...place, install: candidate }),
  );
  if (!findFfmpeg(join(job.store, 'browsers'))) await installSystemPackage(job, 'ffmpeg');
  if (!(await cjkFont())) await installSystemPackage(job, 'fonts');
  writeAtomic(join(job.store, 'cli/prebaked.tag'), cli.cliVersion);
  return install;
}

async function main(staging: string): Promise<SetupResult> {
  const request = readJson<SetupRequest>(join(staging, 'request.json')) as SetupRequest;
  const { task, workspace, settings } = request;
  const uploaded = join(staging, 'runtime');
  const layout = new Layout(workspace);
  const mask = maskOf(settings);
  const result: SetupResult = { steps: [] };
  const progress = (text: string): void => console.log(PROGRESS_MARK + text);
  const step = (name: string, text: string): void => {
    result.steps.push(name);
    progress(text);
  };
  const job: Job = {
    settings,
    store: task === 'prebake' ? workspace : layout.root,
    step,
    progress,
  };

  try {
    mkdirSync(job.store, { recursive: true });
    const work = async (): Promise<Install> => {
      if (task === 'prebake') return prebake(job, uploaded, process.cwd());
      hideWorkspaceFiles(layout);
      return bootstrap(job, request, uploaded);
    };
    result.install = await withLock(join(job.store, 'locks/install'), work, () =>
      progress('Waiting for another install in this sandbox'),
    );
  } catch (error) {
    const failure = toFailure(error, 'INSTALL_FAILED');
    result.failure = { code: failure.code, reason: failure.reason(mask) };
  }
  if (task === 'doctor') {
    const place = { workspace, settings, runtimeDir: uploaded, daemonId: daemonIdOf(uploaded) };
    result.checks = await diagnose(place, result.install, mask);
  }
  return result;
}

void main(process.argv[2]).then((result) =>
  process.stdout.write(`${RESULT_MARK}${JSON.stringify(result)}\n`, () => process.exit(0)),
);
