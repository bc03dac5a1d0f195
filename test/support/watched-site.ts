import { bootHost, probedSandbox, type Agent, type TestSandbox } from './platform';
import { closedPort, useSite } from './site';
import { linkIn } from './viewer';

/** A host that serves the live view, and for each test an agent on a sign-in page. */
export function useWatchedSite() {
  const forbidden = useSite();
  const box = (top: number) =>
    `style="position:fixed;left:100px;top:${top}px;width:300px;height:60px"`;
  const site = useSite({
    '/sign-in': () => `<title>&lt;img src=x onerror=alert(1)&gt;</title><body style="height:3000px">
    <form method=post action=/session><input id=code name=code type=password ${box(100)}></form>
    <button ${box(200)} onclick="out.textContent = prompt('Name?')">Ask</button>
    <button ${box(300)} onclick="window.open('/popup')">Popup</button><a ${box(400)} href=${forbidden.url}>Away</a><p id=out></p>`,
    '/popup': `<title>Popup</title><button ${box(100)} onclick="opener.out.textContent = 'allowed'; window.close()">Allow</button>`,
    async '/session'(request) {
      posted.push(decodeURIComponent((await request.toArray()).join('')));
      return '<h1>Signed in</h1>';
    },
  });
  const posted: string[] = [];
  const events: any[] = [];
  const executed: string[] = [];
  const t = {} as {
    host: Awaited<ReturnType<typeof bootHost>>;
    hostUrl: string;
    sandbox: TestSandbox;
    agent: Agent;
  };

  beforeAll(async () => {
    const port = await closedPort();
    t.hostUrl = `http://127.0.0.1:${port}`;
    t.host = await bootHost(
      {
        liveViewUrl: t.hostUrl,
        blockedOrigins: forbidden.host,
        secrets: [{ name: 'PIN', value: 'sesame-4711', origins: site.host }],
      },
      port,
    );
    t.host.events.onAny((_, event) => events.push(event));
    t.sandbox = probedSandbox();
    const { execute } = t.sandbox;
    t.sandbox.execute = (command, options) => (executed.push(command), execute(command, options));
  });
  beforeEach(async () => {
    t.agent = t.host.agent(t.sandbox);
    await t.agent.ok(`open ${site.url}/sign-in`);
    for (const list of [events, posted, executed]) list.length = 0;
  });
  afterEach(() => t.agent.sh('playwright-cli close'));

  const newLink = async (of = t.agent) => linkIn(await of.ok('view'));

  return { t, site, forbidden, posted, events, executed, newLink };
}
