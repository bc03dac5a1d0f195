import { join } from 'node:path';
import { diskFailureIn, Failure } from '../../shared/text/errors';
import { networkEnv, type NetworkPlace } from '../session/network-env';
import { programsOnPath, readText, writeAtomic } from '../system/files';
import { run, type ProgramResult } from '../system/run';
import { TIMED_OUT } from '../system/waiting';

const RETRY_FLAGS = [
  '--fetch-retries=1',
  '--fetch-retry-mintimeout=500',
  '--fetch-retry-maxtimeout=1000',
  '--fetch-timeout=60000',
];
const QUIET_FLAGS = ['--no-update-notifier', '--loglevel=error'];
const CONFIG_TIMEOUT_MS = 20_000;

/** Flags that keep the sandbox image's own npm config in effect alongside ours. */
async function imageConfigFlags(
  program: string,
  place: NetworkPlace,
  cache: string,
): Promise<string[]> {
  const argv = ['config', 'get', 'globalconfig', 'cafile', `--cache=${cache}`, ...QUIET_FLAGS];
  const { output } = await run(program, argv, { timeoutMs: CONFIG_TIMEOUT_MS, cwd: '/' });
  const valueOf = (name: string): string | undefined =>
    new RegExp(`^${name}=(/.*)$`, 'm').exec(output)?.[1];
  // Otherwise npm would look for its global config under our --prefix.
  const globalConfig = valueOf('globalconfig');
  const flags = globalConfig ? [`--globalconfig=${globalConfig}`] : [];

  // With a `cafile`, npm trusts nothing else, so merge the admin's certificates into it.
  const imageAuthorities = readText(valueOf('cafile') ?? '');
  const { caCertificates } = place.settings;
  if (!imageAuthorities || !caCertificates) return flags;
  const allAuthorities = join(cache, 'authorities.pem');
  writeAtomic(allAuthorities, `${imageAuthorities}\n${caCertificates}`);
  return [...flags, `--cafile=${allAuthorities}`];
}

export async function npm(
  args: string[],
  place: NetworkPlace,
  cache: string,
  timeoutMs: number,
): Promise<ProgramResult> {
  const [program] = programsOnPath('npm');
  if (!program) throw new Failure('NPM_MISSING', 'The sandbox has Node.js but no npm on its PATH.');
  const flags = [
    `--cache=${cache}`,
    ...QUIET_FLAGS,
    ...RETRY_FLAGS,
    ...(await imageConfigFlags(program, place, cache)),
  ];
  return run(program, [...args, ...flags], { timeoutMs, cwd: '/', env: networkEnv(place) });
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
  if (code === 'E407')
    return new Failure(
      'PROXY_REFUSED',
      'The proxy wants a login before it lets npm through (407).',
    );
  if (code === 'E429')
    return new Failure('REGISTRY_BUSY', 'The npm registry has had too many requests (429).');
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
