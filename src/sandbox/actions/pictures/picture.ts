/** Takes a screenshot, and sizes it for a model. */

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { imageSize } from 'image-size';
import { AgentError } from '../../../shared/text/errors';
import {
  MAX_SHOWN_BYTES,
  MAX_SHOWN_PIXELS,
  MAX_SHOWN_SIDE_PX,
} from '../../../shared/protocol/pictures';
import { joined, own, text, type Wording } from '../../../shared/text/text';
import type { Label } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import type { StockOutcome } from '../../stock/runtime/tools';
import { writeAtomic } from '../../system/files';
import { labelsOn, redrawn } from './annotation';
import { explainScreenshotTimeout, screenshotTimeoutMs } from './picture-time';
import type { TabCall } from '../call';

/** Above this, models reject an image or shrink it until its text is unreadable. */
const MAX_READABLE_SIDE_PX = 4_000;
const JPEG_QUALITIES = [80, 50, 20];

/** Scales the screenshot down, and lowers its quality, as far as a model's limits require. */
async function fitForModel({ tab }: TabCall, picture: Buffer, labels: Label[]): Promise<Buffer> {
  const { width, height } = imageSize(picture);
  const scale = Math.min(
    1,
    MAX_SHOWN_SIDE_PX / Math.max(width, height),
    Math.sqrt(MAX_SHOWN_PIXELS / (width * height)),
  );
  let fitted = await redrawn(tab, picture, [], scale);
  for (const quality of JPEG_QUALITIES) {
    if (fitted.length <= MAX_SHOWN_BYTES) break;
    const coarser = await tab.page.screenshot({ type: 'jpeg', quality, scale: 'css' });
    fitted = await redrawn(tab, coarser, labels, scale);
  }
  if (fitted.length <= MAX_SHOWN_BYTES) return fitted;
  throw new AgentError(
    text`The picture is too detailed to show. Run: playwright-cli resize 1024 640`,
  );
}

async function showToModel(
  call: TabCall,
  picture: Buffer,
  labels: Label[],
): Promise<{ file: string; note: Wording }> {
  const fitted = await fitForModel(call, picture, labels);
  const { type, width, height } = imageSize(fitted);
  const file = join(call.browser.logsDir, `shown-${randomUUID()}.${type}`);
  writeAtomic(file, fitted, 0o600);
  const factor = Number((imageSize(picture).width / width).toFixed(3));
  const size =
    factor === 1
      ? text``
      : text` at ${width} by ${height}, so multiply a point that you read off it by ${factor}`;
  return {
    file,
    note: text`It follows this result${size}. If you cannot see it, your model takes no pictures.`,
  };
}

async function warningsFor({ tab, request }: TabCall, longestSide: number): Promise<Wording[]> {
  const warnings: Wording[] = [];
  if (longestSide > MAX_READABLE_SIDE_PX)
    warnings.push(
      text`The picture is too large for a model to read. Take the viewport or one element, or run: playwright-cli read`,
    );
  const pane =
    request.stockFlags['full-page'] &&
    (await tab.looks.inspector.call(tab.page.mainFrame(), 'clippedPane'));
  if (pane)
    warnings.push(
      text`${named(pane)} scrolls by itself, so the picture has only a part of it. For more, run: playwright-cli scroll down --within=${own(pane.ref)}`,
    );
  return warnings;
}

export async function takePicture(call: TabCall): Promise<StockOutcome> {
  const { request, stock, tab } = call;
  const { annotate, show } = request.flags;
  const labels = annotate ? await labelsOn(tab, request.stockFlags['full-page'] === true) : [];

  let picture: Buffer | undefined;
  const editFile = async (taken: Buffer): Promise<Buffer> => {
    if (!taken.length)
      throw new AgentError(
        text`The picture came out empty, so no file was written. The page may be too large for this format. Use a .png name, or drop --full-page.`,
      );
    picture = await redrawn(tab, taken, labels);
    return picture;
  };
  const minTimeoutMs = await screenshotTimeoutMs(call);
  const outcome = await stock.run(request, { editFile, minTimeoutMs }).catch((error) => {
    throw explainScreenshotTimeout(error);
  });
  if (!picture) return outcome;

  const { width, height } = imageSize(picture);
  const notes = [
    text`The picture is ${width} by ${height} pixels, ${Math.ceil(picture.length / 1024)} KB.`,
  ];
  if (annotate) notes.push(text`It has the refs of ${labels.length} controls.`);
  const shown = show ? await showToModel(call, picture, labels) : undefined;
  if (shown) notes.push(shown.note);
  return {
    ...outcome,
    notes: [joined(notes, ' '), ...(await warningsFor(call, Math.max(width, height)))],
    picture: shown?.file,
  };
}
