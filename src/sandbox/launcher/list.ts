import { Session, type Launch } from '../session/session';
import { answer, type Answer, type Invocation } from './invocation';

export async function list({ deployment, caller, command }: Invocation): Promise<Answer> {
  const browsers = Session.allOf(deployment, caller.conversation).flatMap((session) => {
    const { name, mode, flags } = session.launch as Launch;
    const attached = mode === 'attach';
    if (!session.running && (attached || deployment.install.fallbackReason)) return [];
    const userDataDir = flags.profile ?? (flags.persistent ? session.file('profile') : null);
    return [
      {
        name,
        status: session.running ? 'open' : 'hibernated',
        browserType: flags.browser ?? 'chromium',
        userDataDir,
        headed: false,
        persistent: userDataDir !== null,
        attached,
      },
    ];
  });
  const lines = browsers.flatMap(({ name, status, browserType, userDataDir, attached }) => [
    `- ${name}:`,
    `  - status: ${status}`,
    `  - browser-type: ${browserType}${attached ? ' (attached)' : ''}`,
    ...(attached
      ? []
      : [`  - user-data-dir: ${userDataDir ?? '<in-memory>'}`, '  - headed: false']),
  ]);
  return answer(
    command,
    browsers.length ? ['### Browsers', ...lines].join('\n') : '  (no browsers)',
    { browsers },
  );
}
