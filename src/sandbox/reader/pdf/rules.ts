import type { Shape } from './drawing';
import { boxAround, type Point, type Rule, upright } from './geometry';

/** In points. */
const MAX_THICKNESS = 2.5;
const MIN_LENGTH = 4;

export function isHorizontal({ top, bottom }: Rule): boolean {
  return bottom - top <= MAX_THICKNESS;
}

function isVertical({ left, right }: Rule): boolean {
  return right - left <= MAX_THICKNESS;
}

function isRule(box: Rule): boolean {
  const length = Math.max(box.right - box.left, box.bottom - box.top);
  return length >= MIN_LENGTH && (isHorizontal(box) || isVertical(box));
}

function rulesOfOutline(points: Point[], isFrame: boolean): Rule[] {
  const box = boxAround(points);
  if (isRule(box)) return [box];
  const edges = points.slice(1).map((point, index) => boxAround([points[index], point]));
  // Keep only the horizontal edges of shading, since its sides may just be a highlighted word's.
  return edges.filter((edge) => isRule(edge) && (isFrame || isHorizontal(edge)));
}

export function rulesOf(shapes: Shape[], angle: number): Rule[] {
  return shapes.flatMap(({ outlines, isStroked }) =>
    outlines.flatMap((outline) =>
      rulesOfOutline(
        outline.map((point) => upright(point, angle)),
        // A border may also be drawn by filling the area between two outlines.
        isStroked || outlines.length === 2,
      ),
    ),
  );
}
