import { diskFailureIn, Failure } from '../../contract/errors';
import type { Settings } from '../../contract/settings';
import { networkEnv } from '../session/network-env';
import { programsOnPath } from '../system/files';
import { run, type ProgramResult } from '../system/run';
import { TIMED_OUT } from '../system/waiting';

export async function npm(
  args: string[],
  settings: Settings,
  cache: string,
  timeoutMs: number,
): Promise<ProgramResult> {
  const [program] = programsOnPath('npm');
  if (!program) throw new Failure('NPM_MISSING', 'The sandbox has Node.js but no npm on its PATH.');
  const patience = [
    '--fetch-retries=1',
    '--fetch-retry-mintimeout=500',
    '--fetch-retry-maxtimeout=1000',
    '--fetch-timeout=60000',
  ];
  return run(
    program,
    [...args, `--cache=${cache}`, '--no-update-notifier', '--loglevel=error', ...patience],
    {
      timeoutMs,
      cwd: '/',
      env: networkEnv(settings),
    },
  );
}

export function npmFailure({ exitCode, output }: ProgramResult, spec: string): Failure {
  const lines = output.split('\n').map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim());
  const code = lines.find((line) => line.startsWith('code '))?.slice(5) ?? '';
  const cause = (
    lines.find((line) => line && !/^(code|syscall|errno|path) /.test(line)) ?? 'it gave no answer'
  ).slice(0, 300);
  if (code === 'ETARGET')
    return new Failure(
      'VERSION_UNKNOWN',
      `The registry has no version "${spec}" of @playwright/cli.`,
    );
  if (/^(E4\d\d|ENEEDAUTH|EOTP)$/.test(code))
    return new Failure(
      'REGISTRY_REFUSED',
      `The npm registry refused @playwright/cli (${code}): ${cause}`,
    );
  const unreachable =
    exitCode === TIMED_OUT ||
    /^(ECONN|ENOTFOUND|EAI_|ETIME|E\w*UNREACH|E5\d\d|FETCH|ERR_SOCKET|EIDLE|EPROTO|EINVALIDRESPONSE)|CERT|SSL|VERIFY/.test(
      code,
    );
  if (unreachable)
    return new Failure(
      'REGISTRY_UNREACHABLE',
      `Cannot reach the npm registry (${code || 'timeout'}): ${cause}`,
    );
  return (
    diskFailureIn(output) ??
    new Failure('INSTALL_FAILED', `npm could not install @playwright/cli: ${cause}`)
  );
}
