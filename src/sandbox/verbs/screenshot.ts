import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { imageSize } from 'image-size';
import { AgentError } from '../../contract/errors';
import { joined, own, text, type Text } from '../../contract/text';
import { switchFlag } from '../command/declaration';
import { MAX_SHOWN_BYTES, MAX_SHOWN_SIDE_PX } from '../../contract/pictures';
import { named } from '../model/naming';
import { writeAtomic } from '../system/files';
import { defineVerb, type TabCall } from './define';
import { annotationOf } from './support/annotation';
import { explainLatePicture, timeToDrawMs } from './support/picture-time';

/** Past this, models refuse a picture or scale it down until its text is lost. */
const MAX_READABLE_SIDE_PX = 4_000;
const JPEG_QUALITIES = [80, 50, 20];

const FLAGS = {
  annotate: switchFlag("draw each visible control's ref on the picture"),
  show: switchFlag(
    'also show the viewport to you, with its own pixels, so that you can read points off it',
  ),
};

type ScreenshotCall = TabCall<typeof FLAGS>;
type Draw = (picture: Buffer) => Promise<Buffer>;

function checkFlags({ request: { args, flags, stockFlags }, tab }: ScreenshotCall): void {
  if (flags.annotate && (args.length || stockFlags.hires))
    throw new AgentError(
      text`--annotate takes no target and no --hires. Run: playwright-cli screenshot --annotate`,
    );
  if (!flags.show) return;
  if (args.length || stockFlags['full-page'] || stockFlags.hires)
    throw new AgentError(
      text`--show takes the viewport as it is. Scroll to what you need, and run: playwright-cli screenshot --show`,
    );
  const { width = 0, height = 0 } = tab.page.viewportSize() ?? {};
  if (Math.max(width, height) > MAX_SHOWN_SIDE_PX)
    throw new AgentError(
      text`--show takes at most ${MAX_SHOWN_SIDE_PX} pixels a side. Run: playwright-cli resize 1280 720`,
    );
}

/** The picture itself if it is small enough, or else a coarser one of the same size. */
async function fitForModel({ tab }: ScreenshotCall, picture: Buffer, draw: Draw): Promise<Buffer> {
  let fitted = picture;
  for (const quality of JPEG_QUALITIES) {
    if (fitted.length <= MAX_SHOWN_BYTES) break;
    fitted = await draw(await tab.page.screenshot({ type: 'jpeg', quality, scale: 'css' }));
  }
  if (fitted.length <= MAX_SHOWN_BYTES) return fitted;
  throw new AgentError(
    text`The picture is too detailed to show. Run: playwright-cli resize 1024 640`,
  );
}

async function keepForModel(call: ScreenshotCall, picture: Buffer, draw: Draw): Promise<string> {
  const fitted = await fitForModel(call, picture, draw);
  const file = join(call.browser.logsDir, `shown-${randomUUID()}.${imageSize(fitted).type}`);
  writeAtomic(file, fitted, 0o600);
  return file;
}

async function warningsFor({ tab, request }: ScreenshotCall, longestSide: number): Promise<Text[]> {
  const warnings: Text[] = [];
  if (longestSide > MAX_READABLE_SIDE_PX)
    warnings.push(
      text`The picture is too large for a model to read. Take the viewport or one element, or run: playwright-cli read`,
    );
  const pane =
    request.stockFlags['full-page'] &&
    (await tab.sight.reader.call(tab.page.mainFrame(), 'clippedPane'));
  if (pane)
    warnings.push(
      text`${named(pane)} scrolls by itself, so the picture has only a part of it. For more, run: playwright-cli scroll down --within=${own(pane.ref)}`,
    );
  return warnings;
}

export const screenshot = defineVerb({
  name: 'screenshot',
  needsTab: true,
  kind: 'read',
  showsPage: true,
  flags: FLAGS,

  async run(call) {
    const { request, stock, tab } = call;
    const { annotate, show } = request.flags;
    checkFlags(call);
    const annotation = annotate
      ? await annotationOf(tab, request.stockFlags['full-page'] === true)
      : undefined;
    const draw: Draw = annotation?.draw ?? (async (plain) => plain);

    let picture: Buffer | undefined;
    const editPicture = async (taken: Buffer): Promise<Buffer> => {
      if (!taken.length)
        throw new AgentError(
          text`The picture came out empty, so no file was written. The page may be too large for this format. Use a .png name, or drop --full-page.`,
        );
      picture = await draw(taken);
      return picture;
    };
    const minTimeoutMs = await timeToDrawMs(call);
    const outcome = await stock.run(request, { editPicture, minTimeoutMs }).catch((error) => {
      throw explainLatePicture(error);
    });
    if (!picture) return outcome;

    const { width, height } = imageSize(picture);
    const notes = [
      text`The picture is ${width} by ${height} pixels, ${Math.ceil(picture.length / 1024)} KB.`,
    ];
    if (annotation) notes.push(text`It has the refs of ${annotation.count} controls.`);
    if (show)
      notes.push(text`It follows this result. If you cannot see it, your model takes no pictures.`);
    return {
      ...outcome,
      notes: [joined(notes, ' '), ...(await warningsFor(call, Math.max(width, height)))],
      picture: show ? await keepForModel(call, picture, draw) : undefined,
    };
  },
});
