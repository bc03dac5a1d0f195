/** The screenshot timeout, and the error that the agent gets when it expires. */
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { isTimeout, pictureStageIn } from '../../stock/runtime/errors';
import { deadlineMs } from '../../system/deadlines';
import type { TabCall } from '../call';
import { ACTION_TIMEOUT } from '../targets/obstacles';

/**
 * Stock allows a screenshot the same 5 s as a click, which is too short for a long page or element
 * on a busy machine. Returns undefined to keep that limit: for the viewport, and for an element
 * that is not visible, so that the error comes quickly.
 */
export async function screenshotTimeoutMs({
  request,
  stock,
}: TabCall): Promise<number | undefined> {
  if (request.stockFlags['full-page']) return deadlineMs('PICTURE');
  const [target] = request.args;
  if (!target) return undefined;
  const { locator } = await stock.locate(target);
  if (!(await locator.isVisible())) return undefined;
  // This fails for an element that keeps moving.
  await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
  return deadlineMs('PICTURE');
}

/** Explains a timeout caused by fonts or slow drawing. Other errors are returned unchanged. */
export function explainScreenshotTimeout(error: unknown): unknown {
  const stage = isTimeout(error) && pictureStageIn(error);
  if (stage === 'fonts')
    return new AgentError(
      text`No picture was taken, because the page's fonts are still loading. Try again, or run: playwright-cli read`,
    );
  if (stage === 'drawing')
    return new AgentError(
      text`The browser did not draw the picture in time. Take a smaller part of the page, or run: playwright-cli read`,
    );
  return error;
}
