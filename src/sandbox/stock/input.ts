/** The two commonest inputs, sent by Playwright's own mouse and keyboard without its client in between. */
import type { Page } from 'playwright-core';
import type { Point } from '../model/protocol';
import { lossIn, serverSideOf } from './server-side';
import { throwIfStopped } from './stoppable';

type ClickOptions = Parameters<Page['mouse']['click']>[2];

interface ServerPage {
  /** It ends when the page closes or crashes. */
  openScope: { race(work: Promise<void>): Promise<void> };
  mouse: { click(progress: object, x: number, y: number, options: ClickOptions): Promise<void> };
  keyboard: { insertText(progress: object, text: string): Promise<void> };
}

/** The server's calls take an object by which they are timed and aborted. This one does neither. */
const UNTIMED = {
  race: (work: Promise<unknown>): Promise<unknown> => work,
  setAllowConcurrentOrNestedRaces: (): void => undefined,
};

async function sendInput(server: ServerPage, send: () => Promise<void>): Promise<void> {
  throwIfStopped();
  await server.openScope.race(send()).catch((error: Error & { type?: string }) => {
    throw lossIn(error) ?? error;
  });
}

export function clickAt(page: Page, { x, y }: Point, options: ClickOptions): Promise<void> {
  const server = serverSideOf<ServerPage>(page);
  if (!server) return page.mouse.click(x, y, options);
  return sendInput(server, () => server.mouse.click(UNTIMED, x, y, options));
}

export function insertText(page: Page, text: string): Promise<void> {
  const server = serverSideOf<ServerPage>(page);
  if (!server) return page.keyboard.insertText(text);
  return sendInput(server, () => server.keyboard.insertText(UNTIMED, text));
}
