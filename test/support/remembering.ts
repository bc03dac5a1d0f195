import { bootHost, probedSandbox } from './platform';

export const REMEMBERING = { rememberLogins: '127.0.0.1', loginKey: 'nine harbour lanterns' };

/** A host that remembers logins, and a sandbox of its own. */
export async function rememberingHost(site: { url: string }, overrides = {}) {
  const sandbox = probedSandbox();
  const host = await bootHost({ ...REMEMBERING, ...overrides });
  const events: any[] = [];
  host.events.on('playwright-cli.login', (event) => events.push(event));
  const whoIs = async (agent = host.agent(sandbox), url = site.url) => {
    const result = await agent.ok(`open ${url}/whoami`);
    await agent.ok('close');
    return /I am (\w+)/.exec(result)![1];
  };
  const signIn = async (user: string, agent = host.agent(sandbox)) => (
    await agent.ok(`open '${site.url}/login?user=${user}'`),
    agent
  );
  return { sandbox, host, events, whoIs, signIn };
}
