import { CALLER_VARIABLE, decodeCaller } from '../../contract/caller';
import { AgentError } from '../../contract/errors';
import { redactor, secretsIn } from '../../contract/redact';
import { cliRefusal } from '../../contract/refusals';
import { renderChecks } from '../../contract/setup';
import { admit } from '../command/admit';
import { Catalog } from '../command/catalog';
import { parseCommandLine } from '../command/command-line';
import { errorOutput } from '../command/error-output';
import { journal } from '../command/journal';
import type { Deployment } from '../session/deployment';
import { Session } from '../session/session';
import { diagnose } from '../setup/doctor';
import { readJson } from '../system/files';
import { close, closeAll, deleteData, detach, killAll } from './close';
import { silenceFailure } from './daemon-client';
import type { Answer, Invocation, Origin } from './invocation';
import { list } from './list';
import { attach, deliver, open } from './open';
import { exec, install, installBrowser } from './programs';
import { reset } from './reset';
import { requireStockCan, throughStock } from './stock-client';

type Handlers = Record<string, ((invocation: Invocation) => Promise<Answer>) | undefined>;

async function doctor({ deployment, command }: Invocation): Promise<Answer> {
  const { text, exitCode } = renderChecks(
    await diagnose(deployment, deployment.install),
    command.json,
  );
  return { exitCode, stdout: text };
}

/** These work the same with and without the daemon extension. */
const ANY_VERSION: Handlers = {
  list,
  close,
  detach,
  exec,
  doctor,
  install,
  'install-browser': installBrowser,
  'close-all': closeAll,
  'kill-all': killAll,
  'delete-data': deleteData,
};
const FAST_PATH: Handlers = { open, attach, reset };

async function dispatch(
  origin: Origin,
  argv: string[],
  silence: string | undefined,
): Promise<Answer> {
  if (silence === 'BROWSER_LOST' || silence === 'BROWSER_WEDGED') throw silenceFailure(silence);
  const { deployment, caller } = origin;
  const refusal = cliRefusal(argv);
  if (refusal) throw refusal;
  const command = parseCommandLine(
    argv,
    new Catalog(deployment.install.cliDir),
    process.env.PLAYWRIGHT_CLI_SESSION ?? '',
  );
  if (!('verb' in command)) {
    const payload = 'help' in command ? command : { version: deployment.install.cliVersion };
    return {
      exitCode: 0,
      stdout: argv.includes('--json')
        ? JSON.stringify(payload, null, 2)
        : Object.values(payload)[0],
    };
  }
  admit(command, deployment.settings);

  const invocation = {
    ...origin,
    argv,
    command,
    session: Session.named(deployment, caller.conversation, command.session),
  };
  const handler = ANY_VERSION[command.verb.name];
  if (handler) return handler(invocation);
  if (deployment.install.fallbackReason) {
    requireStockCan(invocation);
    return throughStock(invocation);
  }
  // A browser that the stock client opened under another `cliVersion` cannot take our commands.
  if (invocation.session.running?.stock) await close(invocation);
  return FAST_PATH[command.verb.name]?.(invocation) ?? deliver(invocation, 'run');
}

/** Gives back to our children what launcher.sh kept from this process. */
function restoreEnvironment(): void {
  for (const [name, value] of Object.entries(process.env)) {
    if (!name.startsWith('AGENTXIN_PW_HELD_')) continue;
    if (value) process.env[name.slice('AGENTXIN_PW_HELD_'.length)] = value;
    delete process.env[name];
  }
  delete process.env.AGENTXIN_PW_SILENCE;
}

async function main(): Promise<Answer> {
  const argv = process.argv.slice(2);
  const {
    AGENTXIN_PW_SETTINGS: settingsFile = '',
    AGENTXIN_PW_SILENCE: silence,
    [CALLER_VARIABLE]: callerText,
  } = process.env;
  restoreEnvironment();
  const deployment = readJson<Deployment>(settingsFile);
  if (!deployment || !callerText)
    return errorOutput(
      new AgentError('The managed environment is gone. Run the command again in a new shell call.'),
      argv,
    );

  const caller = decodeCaller(callerText);
  const result = await dispatch({ deployment, settingsFile, caller }, argv, silence).catch(
    (error: unknown): Answer => errorOutput(error, argv),
  );
  if (!result.journaled) journal(deployment.workspace, caller, argv, result);
  const redact = redactor(secretsIn(deployment.settings));
  return { ...result, stdout: redact(result.stdout), stderr: redact(result.stderr ?? '') };
}

void main().then(({ exitCode, stdout, stderr }) => {
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit(exitCode));
  process.stderr.write(stderr ? `${stderr}\n` : '', () =>
    process.stdout.write(stdout ? `${stdout}\n` : '', () => process.exit(exitCode)),
  );
});
