/** Geometry types. Positions are in points from the top left, in the text's reading orientation. */

export type Point = [x: number, y: number];

export interface Span {
  left: number;
  right: number;
}

/** A word, or several that belong together. */
export interface Phrase extends Span {
  text: string;
  baseline: number;
  /** The font size, which is one em. Distances between texts are measured in ems. */
  size: number;
  font: string;
  /** The phrase's position in drawing order. */
  order: number;
  /** An actual space character precedes the phrase, not just a gap. */
  followsSpace?: boolean;
  /** The phrase is a form field's value. */
  isValue?: boolean;
}

/** A ruled line, or the edge of a shaded area. */
export interface Rule extends Span {
  top: number;
  bottom: number;
}

export interface Line {
  /** From left to right. */
  phrases: Phrase[];
  baseline: number;
  size: number;
  /** The x positions of the vertical rules that cross this line, from left to right. */
  borders: number[];
  /** The horizontal rules between this line and the one above. */
  rulesAbove: Span[];
  /** From the baseline of the line above, in ems. */
  distanceAbove: number;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.left < b.right && b.left < a.right;
}

export function covers({ left, right }: Span, x: number): boolean {
  return left <= x && x <= right;
}

export function middleOf({ left, right }: Span): number {
  return (left + right) / 2;
}

/** Rotates a point so that text at this angle, in degrees, reads from left to right. */
export function upright([x, y]: Point, angle: number): Point {
  const radians = (angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x * cos + y * sin, x * sin - y * cos];
}

export function boxAround(points: Point[]): Rule {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}
