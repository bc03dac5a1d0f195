/**
 * Collects the glyphs and shapes of a page by replaying its drawing operators. pdf.js's own
 * `getTextContent` has no shapes, and reports the narrow gap between two cells as a space.
 */
import { chunk } from 'es-toolkit';
import { AnnotationMode, OPS, type PDFPageProxy, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Point } from './geometry';

/** pdf.js's font data. For a font that failed to load, pdf.js gives a string instead. */
export interface Font {
  name?: string;
  fontMatrix?: number[];
  vertical?: boolean;
  composite?: boolean;
  /** Has `firstChar` if it is an identity map, which means that the font has no real one. */
  toUnicode?: { firstChar?: number };
}

export interface Glyph {
  text: string;
  start: Point;
  end: Point;
  /** The direction of writing, in whole degrees. */
  angle: number;
  size: number;
  font: Font;
}

export interface Shape {
  outlines: Point[][];
  isStroked: boolean;
}

export interface Drawing {
  glyphs: Glyph[];
  shapes: Shape[];
  hasBrokenFont: boolean;
}

/** A glyph, or a position adjustment in thousandths of an em. */
type TextItem = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] };

const IDENTITY = [1, 0, 0, 1, 0, 0];
const FILLS = [OPS.fill, OPS.eoFill];
const STROKES = [
  OPS.stroke,
  OPS.closeStroke,
  OPS.fillStroke,
  OPS.eoFillStroke,
  OPS.closeFillStroke,
  OPS.closeEOFillStroke,
];
const CURVE_ARGUMENTS = { [OPS.curveTo]: 6, [OPS.curveTo2]: 4, [OPS.curveTo3]: 4 };

function transformed(point: number[], matrix: number[]): Point {
  return Util.applyTransform(point, matrix) as Point;
}

function moved(matrix: number[], x: number, y: number): number[] {
  return Util.transform(matrix, [1, 0, 0, 1, x, y]);
}

class Recorder implements Drawing {
  readonly glyphs: Glyph[] = [];
  readonly shapes: Shape[] = [];
  hasBrokenFont = false;
  private state = {
    matrix: IDENTITY,
    font: {} as Font | string,
    fontSize: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
  };
  private readonly savedStates: Recorder['state'][] = [];
  private lineMatrix = IDENTITY;
  private textMatrix = IDENTITY;
  private outlines: Point[][] = [];

  constructor(private readonly page: PDFPageProxy) {}

  /** A handler for each PDF operator, keyed by pdf.js's operator code. */
  readonly operators: Record<number, (...args: never[]) => unknown> = {
    [OPS.save]: () => this.save(),
    [OPS.restore]: () => this.restore(),
    [OPS.transform]: (...matrix: number[]) => this.transform(matrix),
    [OPS.paintFormXObjectBegin]: (matrix: number[] | null) => {
      this.save();
      this.transform(matrix ?? IDENTITY);
    },
    [OPS.paintFormXObjectEnd]: () => this.restore(),
    [OPS.setFont]: (id: string, size: number) => this.setFont(id, size),
    [OPS.setGState]: (entries: [string, [string, number]][]) => {
      const font = new Map(entries).get('Font');
      return font && this.setFont(...font);
    },
    [OPS.setCharSpacing]: (value: number) => (this.state.charSpacing = value),
    [OPS.setWordSpacing]: (value: number) => (this.state.wordSpacing = value),
    [OPS.setHScale]: (percent: number) => (this.state.stretch = percent / 100),
    [OPS.setLeading]: (value: number) => (this.state.leading = value),
    [OPS.setTextRise]: (value: number) => (this.state.rise = value),
    [OPS.beginText]: () => this.startLine(IDENTITY),
    [OPS.setTextMatrix]: (...matrix: number[]) => this.startLine(matrix),
    [OPS.moveText]: (x: number, y: number) => this.startLine(moved(this.lineMatrix, x, y)),
    [OPS.setLeadingMoveText]: (x: number, y: number) => {
      this.state.leading = -y;
      this.startLine(moved(this.lineMatrix, x, y));
    },
    [OPS.nextLine]: () => this.startLine(moved(this.lineMatrix, 0, -this.state.leading)),
    [OPS.showText]: (items: TextItem[]) => this.showText(items),
    [OPS.constructPath]: (steps: number[], numbers: number[]) => this.addPath(steps, numbers),
    [OPS.endPath]: () => (this.outlines = []),
    ...Object.fromEntries(FILLS.map((operator) => [operator, () => this.paint(false)])),
    ...Object.fromEntries(STROKES.map((operator) => [operator, () => this.paint(true)])),
  };

  private save(): void {
    this.savedStates.push({ ...this.state });
  }

  private restore(): void {
    this.state = this.savedStates.pop() ?? this.state;
  }

  private transform(matrix: number[]): void {
    this.state.matrix = Util.transform(this.state.matrix, matrix);
  }

  private async setFont(id: string, size: number): Promise<void> {
    this.state.font = await new Promise<Font>((resolve) => this.page.commonObjs.get(id, resolve));
    this.state.fontSize = size;
  }

  private startLine(matrix: number[]): void {
    this.lineMatrix = matrix;
    this.textMatrix = matrix;
  }

  private showText(items: TextItem[]): void {
    const { matrix, font, fontSize, charSpacing, wordSpacing, stretch, rise } = this.state;
    if (typeof font === 'string') {
      this.hasBrokenFont = true;
      return;
    }
    const toPage = Util.transform(matrix, this.textMatrix);
    const [dx, dy] = font.vertical ? [0, -1] : [stretch, 0];
    const pointAt = (distance: number): Point =>
      transformed([distance * dx, distance * dy + rise], toPage);
    const [origin, ahead] = [pointAt(0), pointAt(fontSize)];
    const radians = Math.atan2(ahead[1] - origin[1], ahead[0] - origin[0]);
    const angle = (Math.round((radians * 180) / Math.PI) + 360) % 360;
    const size = Math.abs(fontSize) * Math.hypot(toPage[2], toPage[3]);
    const unit = (font.fontMatrix?.[0] ?? 0.001) * fontSize;
    // In vertical writing, a positive adjustment moves down the page.
    const sign = font.vertical ? -1 : 1;

    let distance = 0;
    for (const item of items) {
      if (typeof item === 'number') {
        distance -= (sign * item * fontSize) / 1000;
        continue;
      }
      const width = (font.vertical && item.vmetric ? -item.vmetric[0] : item.width) * unit;
      const spacing = sign * (charSpacing + (item.isSpace ? wordSpacing : 0));
      // Small letter spacing counts as part of the glyph, so the word stays whole. Wide spacing is
      // a gap.
      const extent = Math.abs(spacing) < Math.abs(fontSize) / 2 ? width + spacing : width;
      const [start, end] = [pointAt(distance), pointAt(distance + extent)];
      this.glyphs.push({ text: item.unicode, start, end, angle, size, font });
      distance += width + spacing;
    }
    this.textMatrix = moved(this.textMatrix, distance * dx, distance * dy);
  }

  private addPath(steps: number[], numbers: number[]): void {
    let next = 0;
    const take = (count: number): number[] => numbers.slice(next, (next += count));
    const onPage = (point: number[]): Point => transformed(point, this.state.matrix);
    for (const step of steps) {
      const outline = this.outlines.at(-1);
      if (step === OPS.rectangle) {
        const [x, y, width, height] = take(4);
        const corners = [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
        this.outlines.push(chunk(corners, 2).map(onPage));
      } else if (step === OPS.moveTo) this.outlines.push([onPage(take(2))]);
      else if (step === OPS.closePath) outline?.push(outline[0]);
      else {
        const end = onPage(take(CURVE_ARGUMENTS[step] ?? 2).slice(-2));
        outline?.push(end);
      }
    }
  }

  private paint(isStroked: boolean): void {
    this.shapes.push({ outlines: this.outlines, isStroked });
    this.outlines = [];
  }
}

export async function drawingOf(page: PDFPageProxy): Promise<Drawing> {
  const list = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const recorder = new Recorder(page);
  for (const [index, operator] of list.fnArray.entries())
    await recorder.operators[operator]?.(...((list.argsArray[index] ?? []) as never[]));
  return recorder;
}
