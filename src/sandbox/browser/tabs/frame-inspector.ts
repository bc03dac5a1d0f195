/** Calls the inspector in a frame's isolated world, installing it first if needed. */
import type { Frame, Locator } from 'playwright-core';
import { INSPECTOR, type Inspector } from '../../in-page/protocol/inspector';
import type { ElementFacts } from '../../in-page/protocol/reading';
import { callInspectorInPage } from '../../in-page/snippets';
import { evaluateIsolated } from '../../stock/runtime/evaluate';
import {
  frameOfMatch,
  installBesideInjectedScript,
  selectorInsideFrame,
  selectorOf,
} from '../../stock/runtime/isolated-world';
import { passInputGate } from '../../stock/runtime/stoppable';

/** Retry, since an install that was already running may have gone into an earlier document. */
const MAX_INSTALLS = 3;

export type InspectorMethod = Exclude<keyof Inspector, 'isReady'>;
const WRITING_METHODS: InspectorMethod[] = ['setValue', 'paste', 'widgetAction', 'pressBeside'];
/** Frequent calls that need no user gesture. Each gesture costs a message to the browser process. */
const READING_METHODS: InspectorMethod[] = [
  'beginEdit',
  'codeNameOf',
  'dialogOver',
  'factsOfField',
  'fieldIfUnchanged',
  'fingerprint',
  'noteShown',
  'pageChange',
  'popup',
];
export type InspectorResult<Name extends InspectorMethod> = Awaited<ReturnType<Inspector[Name]>>;

export class FrameInspector {
  private readonly installing = new WeakMap<Frame, Promise<void>>();

  constructor(private readonly script: string) {}

  install(frame: Frame): Promise<void> {
    const start = (): Promise<void> => installBesideInjectedScript(frame, this.script);
    const work = this.installing.get(frame) ?? start().finally(() => this.installing.delete(frame));
    this.installing.set(frame, work);
    return work;
  }

  async call<Name extends InspectorMethod>(
    frame: Frame,
    method: Name,
    argument?: Parameters<Inspector[Name]>[0],
  ): Promise<InspectorResult<Name>> {
    if (WRITING_METHODS.includes(method)) await passInputGate();
    const call = [INSPECTOR, method, JSON.stringify(argument ?? null)];
    const onlyReads = READING_METHODS.includes(method);
    for (let tries = 0; tries < MAX_INSTALLS; tries++) {
      await this.installing.get(frame)?.catch(() => undefined);
      const answer = await evaluateIsolated(frame, callInspectorInPage, call, { onlyReads });
      if (answer !== undefined)
        return (JSON.parse(answer) as { result: InspectorResult<Name> }).result;
      await this.install(frame).catch(() => undefined);
    }
    throw new Error('The page does not let itself be read.');
  }

  /** The first few elements that a locator finds. */
  async identify(locator: Locator): Promise<ElementFacts[]> {
    const selector = selectorOf(locator);
    const inMainFrame = await this.call(locator.page().mainFrame(), 'find', selector);
    if (inMainFrame.length) return inMainFrame;
    const frame = await frameOfMatch(locator);
    return frame ? this.call(frame, 'find', selectorInsideFrame(selector)) : [];
  }
}
