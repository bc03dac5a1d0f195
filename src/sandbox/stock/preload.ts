/**
 * Each new document needs our reader and Playwright's injected script, half a megabyte in all.
 * Chromium can define them at a document's start, and then keeps their compiled code from one to
 * the next. So the first document gets their text, and each later one only a call.
 */
import type { Frame } from 'playwright-core';
import { evaluateIsolated, type ServerContext } from './evaluate';

/** A global of the isolated world, which the page cannot see. */
const PRELOADED = 'agentxinPreloaded';
/** What follows this, up to its closing bracket, is all that differs from one document to the next. */
const BEFORE_OPTIONS = 'InjectedScript())(globalThis, ';

const preloadedSessions = new WeakSet<object>();

function partsOf(injectedSource: string): { factory: string; options: string } | undefined {
  const start = injectedSource.lastIndexOf(BEFORE_OPTIONS) + BEFORE_OPTIONS.length;
  const [, options, end] =
    /^(\{.*\})(\);\s*\}\)\(\));\s*$/s.exec(injectedSource.slice(start)) ?? [];
  if (start < BEFORE_OPTIONS.length || !options) return undefined;
  return {
    factory: `(options) => ${injectedSource.slice(0, start).trimStart()}options${end}`,
    options,
  };
}

function preload(
  { delegate: { _client: session }, frame }: ServerContext,
  script: string,
  factory: string,
): void {
  if (preloadedSessions.has(session)) return;
  preloadedSessions.add(session);
  const source = `globalThis.${PRELOADED} = { runOurs: () => { ${script} }, makeInjected: ${factory} };`;
  const worldName = frame._page.delegate.utilityWorldName;
  session
    .send('Page.addScriptToEvaluateOnNewDocument', { source, worldName })
    .catch(() => undefined);
}

/** Runs `script` in the frame's isolated world, and resolves to Playwright's injected script there. */
export async function loadScripts(
  frame: Frame,
  context: ServerContext,
  script: string,
): Promise<{ _objectId: string }> {
  const isPreloaded = await evaluateIsolated(
    frame,
    `Object.hasOwn(globalThis, '${PRELOADED}') && (${PRELOADED}.runOurs(), true)`,
  );
  if (!isPreloaded) await evaluateIsolated(frame, script);

  const evaluate = context.rawEvaluateHandle.bind(context);
  context.rawEvaluateHandle = (source) => {
    const parts = partsOf(source);
    if (parts && isPreloaded) return evaluate(`${PRELOADED}.makeInjected(${parts.options})`);
    const evaluating = evaluate(source);
    if (parts && !frame.parentFrame()) preload(context, script, parts.factory);
    return evaluating;
  };
  const injecting = context.injectedScript();
  Reflect.deleteProperty(context, 'rawEvaluateHandle');
  return injecting;
}
