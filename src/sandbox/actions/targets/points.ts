/** Targets that are a point in the viewport, such as `300,200`. */
import { AgentError } from '../../../shared/text/errors';
import { own, quoted, text } from '../../../shared/text/text';
import { Tab } from '../../browser/tabs/tab';
import { stringFlag } from '../../command/declaration';
import type { Point } from '../../in-page/protocol/reading';
import type { Target } from '../call';

const PAIR = /^[([]?\s*([-+]?\d+(?:\.\d+)?)(?:px)?\s*[,，]\s*([-+]?\d+(?:\.\d+)?)(?:px)?\s*[)\]]?$/;

export const AT_FLAG = stringFlag(
  'a point within the target, from its top left corner, such as 20,10',
);

export function parsePoint(typed: string): Point | undefined {
  const [, x, y] = PAIR.exec(typed.trim()) ?? [];
  return x === undefined ? undefined : { x: Number(x), y: Number(y) };
}

export function pointInFlag(name: 'at' | 'by', typed: string): Point {
  const point = parsePoint(typed);
  if (point && (name === 'by' || (point.x >= 0 && point.y >= 0))) return point;
  throw new AgentError(
    text`--${own(name)} takes two numbers of pixels, as in --${own(name)}=100,20, and not ${quoted(typed)}.`,
  );
}

/** The target with the position that `--at` gives. */
export function placedAt(target: Target, at: string | undefined): Target {
  return at === undefined ? target : { ...target, position: pointInFlag('at', at) };
}

/** The element at a point, inside frames too. */
export async function targetAt(
  tab: Tab,
  point: Point,
  frame = tab.page.mainFrame(),
): Promise<Target> {
  const found = await tab.looks.inspector.call(frame, 'elementAt', point);
  if (!found) {
    const { width = 0, height = 0 } = tab.page.viewportSize() ?? {};
    throw new AgentError(
      text`The point ${point.x},${point.y} is outside the viewport, which is ${width} by ${height} pixels. Scroll first, or use a ref.`,
    );
  }
  const inner = found.inFrame && (await tab.looks.frameInside(frame, found.ref));
  if (inner && found.inFrame) return targetAt(tab, found.inFrame, inner);
  return { selector: found.ref, position: found.position };
}
