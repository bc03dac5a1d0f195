/** Reads colours as sRGB, in whichever notation the page uses. */
import { memoize } from 'es-toolkit';
import { parentOf } from './flat-tree';

/** The channels go up to 255, and alpha to 1. */
export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

export const WHITE: Colour = [255, 255, 255, 1];

/** Parses a computed colour. Returns undefined for anything else, such as `none` or a gradient. */
export const colourOf = memoize((css: string): Colour | undefined => {
  if (css.startsWith('rgb')) {
    const [red, green, blue, alpha = 1] = (css.match(/[\d.]+/g) ?? []).map(Number);
    return [red, green, blue, alpha];
  }
  if (!CSS.supports('color', css)) return undefined;
  // Computed styles keep notations such as `oklch()`, so let a canvas convert them.
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context) return undefined;
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
});

/** The nearest mostly opaque background colour of an element or its ancestors. */
export function backdropOf(element: Element | undefined): Colour {
  if (!element) return WHITE;
  const colour = colourOf(getComputedStyle(element).backgroundColor);
  return colour && colour[3] > 0.5 ? colour : backdropOf(parentOf(element));
}

function luminanceOf(channels: number[]): number {
  const [red, green, blue] = channels.map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The contrast ratio between an element's text and its background, from 1 to 21. */
export function contrastOf(element: Element): number {
  const style = getComputedStyle(element);
  const textColour = colourOf(style.color);
  if (!textColour) return Infinity;
  const background = backdropOf(element).slice(0, 3);
  const opacity = textColour[3] * Number(style.opacity);
  const drawn = background.map(
    (channel, index) => channel + (textColour[index] - channel) * opacity,
  );
  const [darker, lighter] = [luminanceOf(drawn), luminanceOf(background)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

/** Many pages mark an error, or a required field, by this colour alone. */
export function isRed(css: string): boolean {
  const [red, green, blue] = colourOf(css) ?? WHITE;
  // Orange has much more green than blue, and purple much more blue than green.
  return red > 110 && red > 1.6 * Math.max(green, blue) && Math.abs(green - blue) < 65;
}
