import { imageSize } from 'image-size';
import type { Frame } from 'playwright-core';
import { Tab } from '../../browser/tabs/tab';
import type { Label } from '../../in-page/protocol/acting';
import type { Point } from '../../in-page/protocol/reading';
import { isUsable, type PageNode } from '../../snapshot/tree';
import { viewportInPage } from '../../in-page/snippets';
import { evaluateIsolated } from '../../stock/runtime/evaluate';
import { hostOf } from '../pointer/reach';

/** Draws the ref of each visible control on a screenshot. */

async function offsetOf(tab: Tab, frame: Frame): Promise<Point> {
  if (frame === tab.page.mainFrame()) return { x: 0, y: 0 };
  const { corner, inset, frame: outer } = await hostOf(tab, frame);
  const { x, y } = await offsetOf(tab, outer);
  return { x: x + corner.x + inset.x, y: y + corner.y + inset.y };
}

async function labelsIn(
  tab: Tab,
  document: string,
  controls: PageNode[],
  isFullPage: boolean,
): Promise<Label[]> {
  const frame = tab.looks.frameOf({ document });
  const isMain = frame === tab.page.mainFrame();
  const ids = controls.filter((node) => node.document === document).map(({ id }) => id as number);
  const labels = await tab.looks.inspector.call(frame, 'labelsFor', {
    ids,
    isFullPage: isFullPage && isMain,
  });
  const { x, y } = await offsetOf(tab, frame);
  const scroll =
    isFullPage && !isMain
      ? await evaluateIsolated(tab.page.mainFrame(), viewportInPage)
      : { scrollX: 0, scrollY: 0 };
  return labels.map((label) => ({
    ...label,
    x: label.x + x + scroll.scrollX,
    y: label.y + y + scroll.scrollY,
  }));
}

export async function labelsOn(tab: Tab, isFullPage: boolean): Promise<Label[]> {
  const look = await tab.looks.look({ scope: { kind: isFullPage ? 'whole' : 'summary' } });
  const controls = look.realNodes.filter(isUsable);
  const documents = [...new Set(controls.map(({ document }) => document))];
  const labels = documents.map((document) => labelsIn(tab, document, controls, isFullPage));
  return (await Promise.all(labels)).flat();
}

/** Returns the screenshot with the labels drawn on it, scaled by `scale`. */
export async function redrawn(
  tab: Tab,
  picture: Buffer,
  labels: Label[],
  scale = 1,
): Promise<Buffer> {
  if (!labels.length && scale === 1) return picture;
  const type = imageSize(picture).type?.replace('jpg', 'jpeg') ?? 'png';
  const request = { picture: picture.toString('base64'), type, labels, scale };
  return Buffer.from(
    await tab.looks.inspector.call(tab.page.mainFrame(), 'redraw', request),
    'base64',
  );
}
