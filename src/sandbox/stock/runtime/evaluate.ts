/**
 * Runs our own code in a page. When Playwright's server is in this process, a call goes straight to
 * DevTools, which takes a third of the time of `evaluate` and does not appear in traces.
 */
import type { Frame, Page } from 'playwright-core';
import { InPageFault } from '../../system/faults';
import { evaluateInRemoteWorld } from './remote-world';
import { closeOrCrashError, navigatedAway, serverSideOf } from './server-side';
import { passInputGate, throwIfStopped } from './stoppable';

type World = 'main' | 'utility';
type Code<Argument, Result> = string | ((argument: Argument) => Result);

interface Environment {
  world: World;
  userGesture: boolean;
}

interface Evaluated {
  result: { value?: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

export interface ServerContext {
  delegate: {
    _contextId?: number;
    _client: { send(method: string, params: object): Promise<unknown> };
  };
  raceAgainstContextDestroyed<T>(work: Promise<T>): Promise<T>;
  evaluateExpression(expression: string, options: { isFunction: boolean }): Promise<unknown>;
  injectedScript(): Promise<{ _objectId: string }>;
  rawEvaluateHandle(source: string): Promise<unknown>;
  frame: { _page: { delegate: { utilityWorldName: string } } };
}

/** Undefined when the Playwright server is remote. */
async function anyServerContextOf(frame: Frame, world: World): Promise<ServerContext | undefined> {
  const serverFrame = serverSideOf<{ context?(world: World): Promise<ServerContext> }>(frame);
  return serverFrame?.context?.(world);
}

function isChromium(context: ServerContext): boolean {
  return context.delegate._contextId !== undefined;
}

/** Undefined when the Playwright server is remote, or the browser is not Chromium. */
export async function serverContextOf(
  frame: Frame,
  world: World,
): Promise<ServerContext | undefined> {
  const context = await anyServerContextOf(frame, world);
  return context && isChromium(context) ? context : undefined;
}

const pendingRejecters = new WeakMap<ServerContext, Set<(error: unknown) => void>>();

/**
 * Rejects if the context is destroyed before `work` ends. `raceAgainstContextDestroyed` captures a
 * stack, which costs more than most calls, so it is called only once per context.
 */
function unlessDestroyed<T>(context: ServerContext, work: Promise<T>): Promise<T> {
  const waiting = pendingRejecters.get(context) ?? new Set();
  if (!pendingRejecters.has(context)) {
    pendingRejecters.set(context, waiting);
    context.raceAgainstContextDestroyed(new Promise(() => undefined)).catch((error: unknown) => {
      pendingRejecters.delete(context);
      for (const reject of waiting) reject(error);
    });
  }
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    work.then(resolve, reject).finally(() => waiting.delete(reject));
  });
}

function sendDirectly(context: ServerContext, params: object): Promise<unknown> {
  const { _client: client, _contextId: contextId } = context.delegate;
  const sending = client
    .send('Runtime.evaluate', { ...params, contextId })
    .catch((error: { type?: string }) => {
      throw closeOrCrashError(error) ?? navigatedAway();
    });
  return unlessDestroyed(context, sending);
}

function valueIn(answer: unknown): unknown {
  const { result, exceptionDetails } = answer as Evaluated;
  if (exceptionDetails)
    throw new InPageFault(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

async function evaluateExpression(
  { world, userGesture }: Environment,
  frame: Frame,
  expression: string,
): Promise<unknown> {
  const context = await anyServerContextOf(frame, world);
  throwIfStopped();
  const params = { expression, returnByValue: true, awaitPromise: true, userGesture };
  if (context && isChromium(context)) return valueIn(await sendDirectly(context, params));
  if (world === 'main') return frame.evaluate(expression);
  if (context) return context.evaluateExpression(expression, { isFunction: false });
  if (frame.page().context().browser()?.browserType().name() === 'chromium')
    return valueIn(await evaluateInRemoteWorld(frame, params));
  // Other remote browsers have no DevTools session, and only some versions have this option.
  return frame.evaluate(expression, undefined, { world });
}

/** The argument and the result must be plain JSON. */
function evaluateIn<Argument, Result>(
  environment: Environment,
  frame: Frame,
  code: Code<Argument, Result>,
  argument?: Argument,
): Promise<Awaited<Result>> {
  const expression = typeof code === 'string' ? code : `(${code})(${JSON.stringify(argument)})`;
  return evaluateExpression(environment, frame, expression) as Promise<Awaited<Result>>;
}

/**
 * The isolated world shares the page's DOM, but page scripts cannot tamper with it. Fields are
 * filled from there, so a call counts as a user gesture unless it `onlyReads`.
 */
export function evaluateIsolated<Argument, Result>(
  frame: Frame,
  code: Code<Argument, Result>,
  argument?: Argument,
  { onlyReads = false } = {},
): Promise<Awaited<Result>> {
  return evaluateIn({ world: 'utility', userGesture: !onlyReads }, frame, code, argument);
}

export function evaluateInPage<Argument, Result>(
  frame: Frame,
  code: Code<Argument, Result>,
  argument?: Argument,
): Promise<Awaited<Result>> {
  return evaluateIn({ world: 'main', userGesture: false }, frame, code, argument);
}

/**
 * Inserts text through DevTools if possible: Playwright's keyboard is slower, and would put a
 * secret in a trace.
 */
export async function insertUntraced(page: Page, text: string): Promise<void> {
  const context = await serverContextOf(page.mainFrame(), 'utility');
  await passInputGate();
  throwIfStopped();
  await (context?.delegate._client.send('Input.insertText', { text }) ??
    page.keyboard.insertText(text));
}
