/**
 * Makes an element reachable by the pointer: scrolls to it, hovers what reveals it, and waits for
 * it.
 */
import type { Frame } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { Tab } from '../../browser/tabs/tab';
import type { Aim, AimRequest } from '../../in-page/protocol/acting';
import type { Obstacle } from '../../in-page/protocol/obstacle';
import type { Point } from '../../in-page/protocol/reading';
import type { TabCall } from '../call';
import { elementIn, idOf, type PageElement } from '../targets/element';
import { isObstacle, whenUsable } from '../targets/obstacles';

export interface ReachOptions extends Pick<
  AimRequest,
  'needsEnabled' | 'ignoresCover' | 'avoidsControls' | 'guards'
> {
  timeoutMs?: number;
}

const HOVER_REACTION_MS = 1_000;

/** A frame's `<iframe>` element in its parent, and the offset of the frame's viewport within it. */
export async function hostOf(
  { looks }: Tab,
  frame: Frame,
): Promise<PageElement & { inset: Point; corner: Point }> {
  const outer = frame.parentFrame() as Frame;
  for (const host of await looks.inspector.call(outer, 'frameHosts')) {
    if ((await looks.frameInside(outer, host.ref)) === frame)
      return { ...host, ...elementIn(outer, host) };
  }
  throw new AgentError(
    text`The frame that holds it is hidden. Run: playwright-cli snapshot --interactive-only`,
  );
}

/** The resulting point is in the main frame's viewport, even for an element in an iframe. */
async function aimAt(
  tab: Tab,
  element: PageElement,
  options: ReachOptions,
): Promise<Aim | Obstacle> {
  const { frame, position } = element;
  const isInFrame = frame !== tab.page.mainFrame();
  const guards = options.guards && !isInFrame;
  const aim = await tab.looks.inspector.call(frame, 'aim', {
    ...idOf(element),
    position,
    ...options,
    guards,
  });
  if (isObstacle(aim) || !isInFrame) return aim;

  const { inset, ...host } = await hostOf(tab, frame);
  const inHost = { x: aim.point.x + inset.x, y: aim.point.y + inset.y };
  const outer = await aimAt(
    tab,
    { ...host, position: inHost },
    { ignoresCover: options.ignoresCover },
  );
  if (isObstacle(outer))
    return outer.kind === 'covered' ? { ...outer, freeSpot: undefined } : outer;
  return { ...aim, point: outer.point, isSteady: false };
}

/** False when the pointer cannot reach it. */
export async function hoverOver({ tab, lease }: TabCall, element: PageElement): Promise<boolean> {
  const aim = await aimAt(tab, element, {});
  if (isObstacle(aim)) return false;
  await tab.page.mouse.move(aim.point.x, aim.point.y);
  await lease.letPageReact(HOVER_REACTION_MS);
  return true;
}

export function reach(call: TabCall, element: PageElement, options: ReachOptions): Promise<Aim> {
  const hovered = new Set<string>();
  const attempt = async (): Promise<Aim | Obstacle> => {
    const aim = await aimAt(call.tab, element, options);
    if (!isObstacle(aim) && aim.needsHover && !hovered.has(aim.ref)) {
      hovered.add(aim.ref);
      await call.tab.page.mouse.move(aim.point.x, aim.point.y);
      await call.lease.letPageReact(HOVER_REACTION_MS);
      return attempt();
    }
    const spot = isObstacle(aim) && 'hoverAt' in aim ? aim.hoverAt : undefined;
    if (!spot || hovered.has(spot.ref)) return aim;
    hovered.add(spot.ref);
    return (await hoverOver(call, elementIn(element.frame, spot))) ? attempt() : aim;
  };
  return whenUsable<Aim>(call, element, attempt, options.timeoutMs);
}
