import { useAgent } from './platform';
import { useSite } from './site';
import { pathsBelow, stateDirOf } from './state';

/** A site and a sandbox with short deadlines, for tests that stop and restart browsers. */
export function useRestartableBrowsers() {
  const site = useSite({ '/act': () => 'ok' });
  const t = useAgent(undefined, {
    AGENTXIN_PW_DEADLINE_SILENCE: '6',
    AGENTXIN_PW_DEADLINE_PAGE_SCRIPT: '5',
    AGENTXIN_PW_DEADLINE_PAGE_AFTER: '3',
  });
  const directory = () => t.sandbox.workingDirectory;
  const newAgent = (options = {}) => t.host.agent(t.sandbox, { options });
  const savedFiles = () =>
    pathsBelow(stateDirOf(t.sandbox)).filter((path) => path.endsWith('/saved.json'));

  async function loggedIn(options = {}, flags = '') {
    const agent = newAgent(options);
    await agent.ok(`open '${site.url}/login?user=ada' ${flags}`);
    await agent.ok('goto /whoami');
    return agent;
  }

  return { site, t, directory, newAgent, savedFiles, loggedIn };
}
