/**
 * Each new document needs our inspector and Playwright's injected script, half a megabyte in all.
 * Chromium can run a script at every document's start, and caches its compiled code. So the source
 * is sent once per tab, and each document needs only one short call.
 */
import type { Frame } from 'playwright-core';
import { HAND_OVER } from '../../in-page/protocol/inspector';
import { evaluateIsolated, type ServerContext } from './evaluate';

/** A global of the isolated world, which the page cannot see. */
const PRELOADED = 'agentxinPreloaded';
/**
 * The options object after this text is the only part of the source that varies between documents.
 */
const BEFORE_OPTIONS = 'InjectedScript())(globalThis, ';

const preloadedSessions = new WeakSet<object>();

/** Splits the injected script's source into a reusable function and this document's options. */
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
  const source = `globalThis.${PRELOADED} = (options) => {
    ${script}
    const injected = (${factory})(options);
    ${HAND_OVER}(injected);
    return injected;
  };`;
  const worldName = frame._page.delegate.utilityWorldName;
  session
    .send('Page.addScriptToEvaluateOnNewDocument', { source, worldName, runImmediately: true })
    .catch(() => undefined);
}

/** Runs `script` in the frame's isolated world, and hands it Playwright's injected script there. */
export async function loadScripts(
  frame: Frame,
  context: ServerContext,
  script: string,
): Promise<void> {
  let wasPreloaded = false;
  const evaluate = context.rawEvaluateHandle.bind(context);
  context.rawEvaluateHandle = async (source): Promise<unknown> => {
    const parts = partsOf(source);
    if (!parts) return evaluate(source);
    if (!frame.parentFrame()) preload(context, script, parts.factory);
    // This fails in an out-of-process frame, which lacks the global.
    const injected = await evaluate(`${PRELOADED}(${parts.options})`).catch(() => undefined);
    wasPreloaded = injected !== undefined;
    return injected ?? evaluate(source);
  };
  // This evaluates nothing if Playwright has already injected its script.
  const injecting = context.injectedScript();
  Reflect.deleteProperty(context, 'rawEvaluateHandle');
  const { _objectId: objectId } = await injecting;
  if (wasPreloaded) return;

  await evaluateIsolated(frame, script);
  const call = { objectId, functionDeclaration: `function () { ${HAND_OVER}(this); }` };
  await context.raceAgainstContextDestroyed(
    context.delegate._client.send('Runtime.callFunctionOn', call),
  );
}
