import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Bootstrapper } from '../bootstrap/bootstrapper';
import { Workspace } from '../bootstrap/workspace';
import { readLayer } from '../config/layer';
import { configFailure, resolveConfig, settingsFor } from '../config/resolve';
import { REMEDIES } from '../shared/text/error-codes';
import { Failure } from '../shared/text/errors';
import {
  checksReport,
  checksText,
  type Check,
  type SetupRequest,
  type SetupResult,
} from '../shared/protocol/setup';
import { localSandbox } from '../local/local-sandbox';

async function runSetup(
  task: SetupRequest['task'],
  workingDirectory: string,
  target: string | undefined,
  options: unknown,
): Promise<SetupResult> {
  const config = resolveConfig(process.env, readLayer('code', options));
  const failure = configFailure(config);
  if (failure) return { steps: [], failure: { code: failure.code, reason: failure.reason() } };
  const workspace = new Workspace(localSandbox({ workingDirectory }), workingDirectory);
  const settings = settingsFor(config, workspace.path);
  const bootstrapper = new Bootstrapper();
  const request = {
    task,
    workspace: target ?? workspace.path,
    settings,
    settingsId: await bootstrapper.settingsId(settings),
  };
  return bootstrapper.run(workspace, request, { progress: (line) => console.error(line) });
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
  const report = checksReport([...setUp, ...checks]);
  console.log(json ? JSON.stringify(report, null, 2) : checksText(report.checks));
  return report.ok ? 0 : 1;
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
