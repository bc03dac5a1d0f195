import { text as readBody } from 'node:stream/consumers';
import { startTurn } from './graph';
import { useAgent } from './platform';
import { useSite } from './site';

/** An open browser, a site whose writes need approval (`erp`), and a read-only one (`crm`). */
export function useGuardedSites() {
  const received: string[] = [];
  const routes = {
    '/worker.js'(_, response) {
      response.setHeader('content-type', 'text/javascript');
      return `const send = () => fetch('/save', { method: 'POST', body: 'from a worker' });
      onmessage = send; onconnect = send; oninstall = (event) => event.waitUntil(send());`;
    },
    async '*'(request) {
      if (request.method !== 'GET')
        received.push(`${request.method} ${request.url} ${await readBody(request)}`);
      return '<h1>Saved</h1>';
    },
  };
  const [erp, crm] = [useSite(routes), useSite(routes)];
  const t = useAgent(() => ({
    confirmWrites: `${erp.host}, !${erp.host}/search, !${erp.host}/live`,
    blockedWrites: crm.host,
    secrets: [{ name: 'card', value: '4111-secret-1111', origins: erp.host }],
  }));
  const events: any[] = [];
  const show = (html: string, site = erp) =>
    t.agent.ok(`goto ${site.page(`<title>订单</title>${html}`)}`);
  const onClick = (script: string, site = erp) =>
    show(
      `<button>Go</button><p id=out></p><script>document.querySelector('button').onclick = async () => { ${script} }</script>`,
      site,
    );
  const post = (body: string, path = '/save') =>
    `fetch('${path}', { method: 'POST', body: ${body} })`;

  async function ask() {
    const { questions, resume } = await startTurn(t.agent, t.sandbox, 'playwright-cli confirm');
    return {
      card: questions[0].actionRequests[0].description,
      answer: async (answer: object) => (await resume(answer))[0],
    };
  }

  beforeAll(async () => {
    for (const name of ['person', 'command'])
      t.host.events.on(`playwright-cli.${name}`, (event) => events.push(event));
    await t.agent.ok('open');
  });
  beforeEach(() => [received, events].forEach((list) => (list.length = 0)));

  return { erp, crm, t, received, events, show, onClick, post, ask };
}
