/** Runs stock's own client, for a CLI version whose daemon we cannot extend. */
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { block } from '../../../shared/text/text';
import { done, type Outcome } from '../../command/outcome';
import { outputDirOf, stateOf, type Deployment } from '../../session/deployment';
import type { Launch, Session } from '../../session/session';
import { remove } from '../../system/files';
import { run, type ProgramResult } from '../../system/run';
import { moveAutomaticFiles } from '../../stock/runtime/automatic-files';
import { stockClient } from '../../stock/launch/cli-files';
import { plainError } from '../../stock/runtime/errors';
import { profileOf } from '../../stock/launch/describe-launch';
import { launchFailure } from '../../stock/launch/launch-failure';
import { launchOptions } from '../../stock/launch/launch-options';
import { stockWords } from '../../stock/runtime/wording';

const START_TIMEOUT_MS = 60_000;
/**
 * Older versions exit 0 after a failed command. Anchored at the start, where no page text can be.
 */
const PRINTED_ERROR = /^(### Error\n|\{\n {2}"isError": true)/;
const CRASH = /^\w*Error: [^]*?(?=\n+Node\.js v)/m;
const RELATIVE_PATH = /(?<=\]\(|"|: )\.\.?\/[^)"#\n]+/g;

export class StockClient {
  constructor(
    private readonly deployment: Deployment,
    private readonly session: Session,
  ) {}

  /**
   * Stock finds a session through the nearest `.playwright` folder, so each session gets its own.
   */
  run(argv: string[], timeoutMs: number, env: NodeJS.ProcessEnv = {}): Promise<ProgramResult> {
    const cwd = this.session.file('stock');
    mkdirSync(join(cwd, '.playwright'), { recursive: true });
    const sessionDirs = { PWTEST_DAEMON_SESSION_DIR: cwd, PLAYWRIGHT_DAEMON_SESSION_DIR: cwd };
    const program = stockClient(this.deployment.install.cliDir);
    return run(process.execPath, [program, `-s=${this.session.id}`, ...argv], {
      cwd,
      timeoutMs,
      env: { ...env, ...sessionDirs, NO_UPDATE_NOTIFIER: '1' },
    });
  }

  /** Opens a blank browser, or attaches to one. */
  async start(launch: Launch): Promise<{ pid: number; result: ProgramResult }> {
    const { deployment, session } = this;
    const { flags, env } = launchOptions(deployment, session, launch, session.file('stock'));
    env.PLAYWRIGHT_MCP_IDLE_TIMEOUT = String(deployment.settings.idleTimeoutSec * 1000);
    const savedLogin = session.file('stock-login.json');
    if (existsSync(savedLogin) && !profileOf(session, launch))
      env.PLAYWRIGHT_MCP_STORAGE_STATE = savedLogin;
    // `attach` prints its pid only in JSON output.
    const format = launch.mode === 'attach' ? ['--json'] : [];
    const result = await this.run([launch.mode, ...flags, ...format], START_TIMEOUT_MS, env);
    const pid = Number(/(?:with pid|"pid":) (\d+)/.exec(result.output)?.[1]);
    if (result.exitCode !== 0 || !pid)
      throw launchFailure(result.output, deployment.settings, launch);
    remove(savedLogin);
    return { pid, result };
  }

  /** Opens a URL, as stock's `open` would have done after it started the browser. */
  visit(url: string, format: string[], timeoutMs: number): Promise<ProgramResult> {
    return this.run(['goto', ...format, url], timeoutMs);
  }

  /** With `save`, the next `start` restores the login. */
  async stop(login: 'save' | 'discard'): Promise<void> {
    if (login === 'save')
      await this.run(['state-save', this.session.file('stock-login.json')], 20_000);
    await this.run(['close'], 20_000);
  }

  /** Turns the client's output into an outcome, with the browser's real name and absolute paths. */
  outcomeOf({ exitCode, output }: ProgramResult, name: string): Outcome {
    const absolute = (path: string): string => {
      const file = resolve(this.session.file('stock'), path);
      return existsSync(file) ? file : path;
    };
    let printed = output
      .replaceAll(this.session.id, () => name)
      .replace(RELATIVE_PATH, absolute)
      .replace(/\n$/, '');
    const { conversation } = this.session;
    const logsDir = stateOf(this.deployment).logs(conversation);
    for (const [from, to] of moveAutomaticFiles(
      outputDirOf(this.deployment, conversation),
      logsDir,
    ))
      printed = printed.replaceAll(from, to);
    const succeeded = exitCode === 0 && !PRINTED_ERROR.test(printed);
    const shown = succeeded ? printed : plainError(CRASH.exec(printed)?.[0] ?? printed);
    const exempt = stockWords([this.deployment.workspace, logsDir]);
    return {
      ...done(),
      exitCode: succeeded ? 0 : 1,
      printed: block(shown, { exempt, mayBeCut: true }),
    };
  }
}
