/**
 * Runs our own code in a page. Where the daemon runs the browser by itself, a call goes straight
 * to DevTools, which takes a third of the time of Playwright's `evaluate` and stays out of traces.
 */
import type { Frame, Page } from 'playwright-core';
import { InPageFault } from '../../system/faults';
import { lossIn, serverSideOf } from './server-side';
import { passInputGate, throwIfStopped } from './stoppable';

type World = 'main' | 'utility';
type Code<Argument, Result> = string | ((argument: Argument) => Result);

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
  injectedScript(): Promise<{ _objectId: string }>;
  rawEvaluateHandle(source: string): Promise<unknown>;
  frame: { _page: { delegate: { utilityWorldName: string } } };
}

/** Undefined for a browser of a remote Playwright server, or one that is not Chromium. */
export async function serverContextOf(
  frame: Frame,
  world: World,
): Promise<ServerContext | undefined> {
  const serverFrame = serverSideOf<{ context?(world: World): Promise<ServerContext> }>(frame);
  const context = await serverFrame?.context?.(world);
  return context?.delegate._contextId === undefined ? undefined : context;
}

const waitingOn = new WeakMap<ServerContext, Set<(error: unknown) => void>>();

/** Playwright's own race captures a stack each time, which costs more than most calls. So it runs once for a context. */
function unlessDestroyed<T>(context: ServerContext, work: Promise<T>): Promise<T> {
  const waiting = waitingOn.get(context) ?? new Set();
  if (!waitingOn.has(context)) {
    waitingOn.set(context, waiting);
    context.raceAgainstContextDestroyed(new Promise(() => undefined)).catch((error: unknown) => {
      waitingOn.delete(context);
      for (const reject of waiting) reject(error);
    });
  }
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    work.then(resolve, reject).finally(() => waiting.delete(reject));
  });
}

async function evaluateDirectly(
  context: ServerContext,
  expression: string,
  userGesture: boolean,
): Promise<unknown> {
  const { _client: client, _contextId: contextId } = context.delegate;
  const params = {
    expression,
    contextId,
    returnByValue: true,
    awaitPromise: true,
    userGesture,
  };
  const sending = client.send('Runtime.evaluate', params).catch((error: { type?: string }) => {
    throw (
      lossIn(error) ??
      new Error('Execution context was destroyed, most likely because of a navigation.')
    );
  });
  const { result, exceptionDetails } = (await unlessDestroyed(context, sending)) as Evaluated;
  if (exceptionDetails)
    throw new InPageFault(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

/** The argument and the result must be plain JSON. */
async function evaluateIn<Argument, Result>(
  world: World,
  frame: Frame,
  code: Code<Argument, Result>,
  argument?: Argument,
): Promise<Awaited<Result>> {
  const context = await serverContextOf(frame, world);
  throwIfStopped();
  const expression = typeof code === 'string' ? code : `(${code})(${JSON.stringify(argument)})`;
  // Only the isolated world fills fields, which a page must take for a user's doing.
  const actsForUser = world === 'utility';
  const evaluating = context
    ? evaluateDirectly(context, expression, actsForUser)
    : frame.evaluate(code as string, argument, { world });
  return evaluating as Promise<Awaited<Result>>;
}

/** Playwright's isolated world shares a page's DOM but none of its scripts, so the page cannot deceive it. */
export function evaluateIsolated<Argument, Result>(
  frame: Frame,
  code: Code<Argument, Result>,
  argument?: Argument,
): Promise<Awaited<Result>> {
  return evaluateIn('utility', frame, code, argument);
}

export function evaluateInPage<Argument, Result>(
  frame: Frame,
  code: Code<Argument, Result>,
  argument?: Argument,
): Promise<Awaited<Result>> {
  return evaluateIn('main', frame, code, argument);
}

/** Playwright's own keyboard is slower, and would put a secret in a trace. */
export async function insertUntraced(page: Page, text: string): Promise<void> {
  const context = await serverContextOf(page.mainFrame(), 'utility');
  await passInputGate();
  throwIfStopped();
  await (context?.delegate._client.send('Input.insertText', { text }) ??
    page.keyboard.insertText(text));
}
