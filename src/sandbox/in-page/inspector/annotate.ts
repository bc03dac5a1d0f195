/** Draws refs on a screenshot, without changing the page. */
import { isWithin } from '../perception/flat-tree';
import { elementAtPoint, isInViewport, middleOfBox, partInViewport } from '../perception/geometry';
import type { Acting, Label } from '../protocol/acting';

const COLOUR = '#c4005a';
const FONT = 'bold 11px sans-serif';
const TAG_HEIGHT = 13;
const TAG_PADDING = 2;

export function labelOf(element: Element, ref: string, isFullPage: boolean): Label | undefined {
  const [box] = element.getClientRects();
  if (!box) return undefined;
  const { x, y, width, height } = box;
  if (!isInViewport(box))
    return isFullPage ? { ref, x: x + scrollX, y: y + scrollY, width, height } : undefined;

  const hit = elementAtPoint(middleOfBox(partInViewport(box)));
  const isExposed = hit && (isWithin(hit, element) || hit.closest('label')?.control === element);
  const [left, top] = isFullPage ? [x + scrollX, y + scrollY] : [x, y];
  return isExposed ? { ref, x: left, y: top, width, height } : undefined;
}

export async function redraw({
  picture,
  type,
  labels,
  scale,
}: Parameters<Acting['redraw']>[0]): Promise<string> {
  const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: Math.floor(image.width * scale),
    height: Math.floor(image.height * scale),
  });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(scale, scale);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(image, 0, 0);
  Object.assign(pen, { font: FONT, strokeStyle: COLOUR, textBaseline: 'middle' });
  for (const { x, y, width, height } of labels) pen.strokeRect(x, y, width, height);
  for (const { ref, x, y } of labels) {
    const [left, top] = [Math.max(x, 0), Math.max(y - TAG_HEIGHT + TAG_PADDING, 0)];
    pen.fillStyle = COLOUR;
    pen.fillRect(left, top, pen.measureText(ref).width + 2 * TAG_PADDING, TAG_HEIGHT);
    pen.fillStyle = 'white';
    pen.fillText(ref, left + TAG_PADDING, top + TAG_HEIGHT / 2 + 1);
  }
  return canvas.toDataURL(`image/${type}`, 0.9).split(',')[1];
}
