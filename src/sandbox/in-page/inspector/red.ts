/** Many pages mark an error by its colour alone. */
import { memoize } from 'es-toolkit';
import { colourOf } from './unseen';

/** The browser converts any colour, such as `oklch()`, by painting it. */
const paintedColourOf = memoize((css: string): number[] => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pen) return [];
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
});

export function isRed(css: string): boolean {
  const [red, green, blue] = colourOf(css) ?? paintedColourOf(css);
  // Orange has much more green than blue, and purple much more blue than green.
  return red > 110 && red > 1.8 * Math.max(green, blue) && Math.abs(green - blue) < 65;
}
