import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Bootstrapper } from '../bootstrap/bootstrapper';
import { Site } from '../bootstrap/site';
import { readLayer } from '../config/layer';
import { configFailure, resolveConfig, settingsFor } from '../config/resolve';
import { Failure, REMEDIES } from '../contract/errors';
import { renderChecks, type Check, type SetupRequest, type SetupResult } from '../contract/setup';
import { localSandbox } from '../local/local-sandbox';

async function runSetup(
  task: SetupRequest['task'],
  workingDirectory: string,
  target: string | undefined,
  options: unknown,
): Promise<SetupResult> {
  const config = resolveConfig(process.env, readLayer('code', options));
  const failure = configFailure(config);
  if (failure) return { steps: [], failure };
  const site = new Site(localSandbox({ workingDirectory }), workingDirectory);
  const settings = settingsFor(config, site.layout.workspace);
  const bootstrapper = new Bootstrapper();
  const request = {
    task,
    workspace: target ?? site.layout.workspace,
    settings,
    settingsId: await bootstrapper.settingsId(settings),
  };
  return bootstrapper.run(site, request, { progress: (line) => console.error(line) });
}

export async function doctor(workspace: string, options: unknown, json: boolean): Promise<number> {
  const { checks = [], failure } = await runSetup('doctor', workspace, undefined, options);
  const setUp: Check[] = failure
    ? [
        {
          name: 'set-up',
          status: 'fail',
          detail: `[${failure.code}] ${failure.reason}`,
          remedy: REMEDIES[failure.code],
        },
      ]
    : [];
  const { text, exitCode } = renderChecks([...setUp, ...checks], json);
  console.log(text);
  return exitCode;
}

export async function prebake(directory: string, options: unknown): Promise<number> {
  const scratch = mkdtempSync(join(tmpdir(), 'agentxin-prebake-'));
  try {
    const { install, failure } = await runSetup('prebake', scratch, directory, options);
    if (failure) throw new Failure(failure.code, failure.reason);
    console.log(
      `Prebaked @playwright/cli ${install?.cliVersion} in ${directory}, with ${install?.browser ?? 'no local browser'}.`,
    );
    return 0;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
