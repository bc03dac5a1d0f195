/**
 * Evaluates in Playwright's isolated world when its server is in another process. Playwright has no
 * API for that, so this opens its own DevTools session and finds the world there.
 */
import type { CDPSession, Frame } from 'playwright-core';
import { messageOf } from '../../../shared/text/errors';
import { navigatedAway } from './server-side';

const WORLD_NAME_PREFIX = '__playwright_utility_world_';
const ID_ATTRIBUTE = 'agentxin-context-id';
/** With these errors Chromium has run nothing, so a retry is safe. */
const CONTEXT_IS_GONE = /uniqueContextId not found|Cannot find context/;

interface World {
  session: CDPSession;
  uniqueContextId: string;
}

const worlds = new WeakMap<Frame, Promise<World>>();

/** Only a main frame or an out-of-process frame has a session. Others use their parent's. */
async function openSession(frame: Frame): Promise<CDPSession> {
  try {
    return await frame.page().context().newCDPSession(frame);
  } catch (error) {
    const parent = frame.parentFrame();
    if (!parent) throw error;
    return openSession(parent);
  }
}

function closeSession(session: CDPSession): void {
  session.detach().catch(() => undefined);
}

async function isolatedContextIds(session: CDPSession): Promise<string[]> {
  const ids: string[] = [];
  session.on('Runtime.executionContextCreated', ({ context }) => {
    if (context.name.startsWith(WORLD_NAME_PREFIX)) ids.push(context.uniqueId);
  });
  // `Runtime.enable` emits an event for each existing context.
  await session.send('Runtime.enable');
  await session.send('Runtime.disable');
  return ids;
}

/** Patches the root element's `getAttribute`, in this context only, to return the context's id. */
function labelContext(session: CDPSession, uniqueContextId: string): Promise<unknown> {
  const expression = `document.documentElement.getAttribute = function (name) {
    if (name === '${ID_ATTRIBUTE}') return ${JSON.stringify(uniqueContextId)};
    return Element.prototype.getAttribute.call(this, name);
  }`;
  return session.send('Runtime.evaluate', { expression, uniqueContextId });
}

/**
 * Labels every candidate context, then has Playwright read the label. Playwright reads attributes
 * in its isolated world, so the id that comes back is that world's.
 */
async function findWorld(frame: Frame): Promise<World> {
  const root = frame.locator('xpath=/*');
  // This waits until the document and its isolated world exist.
  await root.getAttribute(ID_ATTRIBUTE);
  const session = await openSession(frame);
  try {
    const ids = await isolatedContextIds(session);
    await Promise.allSettled(ids.map((id) => labelContext(session, id)));
    const uniqueContextId = await root.getAttribute(ID_ATTRIBUTE);
    if (uniqueContextId && ids.includes(uniqueContextId)) return { session, uniqueContextId };
    throw navigatedAway();
  } catch (error) {
    closeSession(session);
    throw error;
  }
}

function cachedWorld(frame: Frame): Promise<World> {
  const cached = worlds.get(frame);
  if (cached) return cached;
  const finding = findWorld(frame);
  worlds.set(frame, finding);
  finding.catch(() => worlds.delete(frame));
  return finding;
}

/** Sends `Runtime.evaluate` with these parameters to the frame's isolated world. */
export async function evaluateInRemoteWorld(
  frame: Frame,
  params: { expression: string },
  mayRetry = true,
): Promise<unknown> {
  const world = cachedWorld(frame);
  const { session, uniqueContextId } = await world;
  try {
    return await session.send('Runtime.evaluate', { ...params, uniqueContextId });
  } catch (error) {
    if (frame.page().isClosed()) throw error;
    if (worlds.get(frame) === world) worlds.delete(frame);
    closeSession(session);
    if (mayRetry && CONTEXT_IS_GONE.test(messageOf(error)))
      return evaluateInRemoteWorld(frame, params, false);
    throw navigatedAway();
  }
}
