/** Calls the reader in a frame's isolated world, and puts it there first if need be. */
import type { Frame, Locator } from 'playwright-core';
import { READER, type Found, type Reader } from '../model/protocol';
import { evaluateIsolated } from '../stock/evaluate';
import {
  evaluateIsolatedOnAll,
  installBesideInjectedScript,
  selectorOf,
} from '../stock/isolated-world';
import { valueOr } from '../system/waiting';

/** An install that was under way may have been an earlier document's. */
const MAX_INSTALLS = 3;
const FRAME_PATIENCE_MS = 1_000;
const UNREADABLE = 'The page does not let itself be read.';

type Method = Exclude<keyof Reader, 'isReady'>;
type Result<Name extends Method> = Awaited<ReturnType<Reader[Name]>>;
type Call = [reader: string, method: string, argument: unknown];
type Globals = Record<
  string,
  (Record<string, (...args: unknown[]) => unknown> & { isReady: boolean }) | undefined
>;

/** These run in the page. The answer is JSON text, which travels faster than Playwright's own encoding. */
async function callInPage([name, method, argument]: Call): Promise<string | undefined> {
  const reader = (globalThis as unknown as Globals)[name];
  return reader?.isReady
    ? JSON.stringify({ result: await reader[method](JSON.parse(argument as string) ?? undefined) })
    : undefined;
}

function identifyInPage(elements: Element[], name: string): Found[] | 'no reader' {
  const reader = (globalThis as unknown as Record<string, Reader | undefined>)[name];
  if (!elements.length) return [];
  return reader?.isReady ? reader.identify(elements) : 'no reader';
}

export class FrameReader {
  private readonly installing = new WeakMap<Frame, Promise<void>>();

  constructor(private readonly script: string) {}

  install(frame: Frame): Promise<void> {
    const start = (): Promise<void> => installBesideInjectedScript(frame, this.script);
    const work = this.installing.get(frame) ?? start().finally(() => this.installing.delete(frame));
    this.installing.set(frame, work);
    return work;
  }

  async call<Name extends Method>(
    frame: Frame,
    method: Name,
    argument?: Parameters<Reader[Name]>[0],
  ): Promise<Result<Name>> {
    const call: Call = [READER, method, JSON.stringify(argument ?? null)];
    for (let tries = 0; tries < MAX_INSTALLS; tries++) {
      await this.installing.get(frame)?.catch(() => undefined);
      const answer = await evaluateIsolated(frame, callInPage, call);
      if (answer !== undefined) return (JSON.parse(answer) as { result: Result<Name> }).result;
      await this.install(frame).catch(() => undefined);
    }
    throw new Error(UNREADABLE);
  }

  /** The first few elements that a locator finds. */
  async identify(locator: Locator): Promise<Found[]> {
    const inMainFrame = await this.call(locator.page().mainFrame(), 'find', selectorOf(locator));
    if (inMainFrame.length) return inMainFrame;
    for (let tries = 0; tries < MAX_INSTALLS; tries++) {
      const answer = await evaluateIsolatedOnAll(locator, identifyInPage, READER);
      if (answer !== 'no reader') return answer;
      const frames = locator.page().frames();
      await Promise.all(
        frames.map((frame) => valueOr(undefined, FRAME_PATIENCE_MS, this.install(frame))),
      );
    }
    throw new Error(UNREADABLE);
  }
}
