/** `demo --watch`: serves the live view on this machine, and slows the replay down for its viewer. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import chalk from 'chalk';
import { EmbeddedHost } from './embedded-host';

const STEP_PAUSE_MS = 1_800;

export class DemoWatch {
  private readonly server = createServer();
  private link?: string;
  private hasViewer?: Promise<unknown>;

  /** Resolves to the value for `liveViewUrl`. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Pauses after a step. After the first one, prints the link and waits until someone opens it. */
  async afterStep(host: EmbeddedHost): Promise<void> {
    if (!this.hasViewer) {
      this.server.on('request', (request, response) => void host.liveView(request, response));
      this.hasViewer = new Promise((resolve) =>
        this.server.on('request', ({ method }) => method === 'POST' && resolve(true)),
      );
      const { text } = await host.shell('playwright-cli --raw view 2>/dev/null');
      this.link = text.trim();
      console.log(
        chalk.bold(`\nOpen this link in your browser, and the replay goes on:\n${this.link}`),
      );
    }
    await this.hasViewer;
    await sleep(STEP_PAUSE_MS);
  }

  /** Never resolves: the demo ends with Ctrl+C. */
  waitForCtrlC(): Promise<never> {
    console.log(
      chalk.bold(
        'Press "Take control" in the view to use the page yourself. Ctrl+C ends the demo.',
      ),
    );
    return new Promise(() => undefined);
  }

  /** Releases the viewer's control first, since the browser cannot be closed until then. */
  async close(): Promise<void> {
    const [address, token] = this.link?.split('#') ?? [];
    const batch = { viewer: 'demo', first: 1, inputs: [{ type: 'release' }] };
    if (token && this.server.listening)
      await fetch(address, { method: 'POST', body: JSON.stringify({ token, batch }) });
    this.server.close().closeAllConnections();
  }
}
