/** A link works across upgrades and replicas, or is not handed out. */

import { resolve } from 'node:path';
import { HttpAdapterHost, ModuleRef } from '@nestjs/core';
import { LiveViews } from '../../src/middleware/live-view/live-views';
import { ViewRouting } from '../../src/nest/view-routing';
import { bootHost, CLI_VERSION, probedSandbox } from '../support/platform';
import { eventually, kill, processesUnder } from '../support/processes';
import { closedPort, useSite } from '../support/site';
import { linkIn, post, stateIs, useViewer } from '../support/viewer';

let routeStatus = 200;
const site = useSite({
  '/playwright-cli/view/': (_, response) => void response.writeHead(routeStatus).end(),
});
const { watch } = useViewer();

test('the controller of an earlier install serves the links of a later one, and its own', async () => {
  const port = await closedPort();
  const config = { liveViewUrl: `http://127.0.0.1:${port}` };
  const [earlier, later] = [
    await bootHost(config, port),
    await bootHost(config, await closedPort()),
  ];
  // The host loads the later module into the same server, where its controller gets no request.
  new ViewRouting(
    later.app.get(LiveViews),
    later.app.get(ModuleRef),
    earlier.app.get(HttpAdapterHost) as any,
  );
  earlier.app.get(ViewRouting).serve = () => Promise.reject(new Error('Its files are gone.'));

  for (const host of [earlier, later]) {
    const agent = host.agent(probedSandbox());
    await agent.ok(`open ${site.url}`);
    await stateIs(await watch(linkIn(await agent.ok('view'))), 'Live');
    await agent.ok('close');
  }
});

test("another replica reaches a link's owner through the host's router", async () => {
  const owners = new Map<string, any>();
  function servicesOfReplica() {
    const replica: any = {};
    return {
      XPERT_MANAGED_CONNECTION_REGISTRY: {
        register: async ({ connectionKey }: any) => owners.set(connectionKey, replica),
        getOwner: async ({ connectionKey }: any) => owners.get(connectionKey),
      },
      XPERT_CONNECTION_COMMAND_ROUTER: {
        registerHandler: (_: string, handler: unknown) => (replica.handler = handler),
        invokeOwner: (_: string, key: string, __: string, payload: unknown) =>
          owners.get(key).handler({ payload }),
      },
    };
  }
  const [port, ownersPort] = [await closedPort(), await closedPort()];
  const config = { liveViewUrl: `http://127.0.0.1:${port}` };
  await bootHost(config, port, servicesOfReplica());
  const agent = (await bootHost(config, ownersPort, servicesOfReplica())).agent(probedSandbox());
  await agent.ok(`open ${site.url}`);
  const link = linkIn(await agent.ok('view'));

  await stateIs(await watch(link), 'Live');
  expect([...owners.keys()].join()).not.toContain(link.split('#')[1]);
  expect((await post(`${link}0`)).status).toBe(404);
  await agent.ok('close');
});

test.each([
  [403, 'one organisation'],
  [404, 'correct liveViewUrl'],
  [500, 'restart the host'],
])('where the route answers %i, no link is handed out', async (status, cause) => {
  routeStatus = status;
  const agent = (await bootHost({ liveViewUrl: site.url })).agent(probedSandbox());
  for (const words of ['view', `handover 'Sign in'`]) {
    const refusal = await agent.fails(words);
    expect(refusal).toMatch(new RegExp(`LIVE_VIEW_OFF[^]*${cause}`));
    expect(refusal).not.toContain('#');
  }
});

test('`demo --watch` serves a view of its replay', async () => {
  const sandbox = probedSandbox();
  let output = '';
  const running = sandbox.streamExecute(
    `node ${resolve('dist/cli.js')} --dir=. --cli-version=${CLI_VERSION} demo --watch`,
    (line: string) => (output += `${line}\n`),
  );
  await eventually(() => output.includes('/view/#'), 120_000);
  await (await watch(linkIn(output))).getByText(/^Filled Email with/).waitFor();
  kill(
    processesUnder(sandbox.workingDirectory).filter(({ command }) =>
      command.includes('demo --watch'),
    ),
  );
  await running;
});
