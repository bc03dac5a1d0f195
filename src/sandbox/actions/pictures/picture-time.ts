/** How long a screenshot may take, and what the agent is told when it takes longer. */
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { isTimeout, pictureStageIn } from '../../stock/runtime/errors';
import { deadlineMs } from '../../system/deadlines';
import type { TabCall } from '../call';
import { ACTION_TIMEOUT } from '../targets/obstacles';

/**
 * Stock gives a picture the 5 s of a click, which is too little to draw a long page or element on a
 * busy machine. Undefined where that limit stays: for the viewport, and for an element that is not
 * ready, so that the agent soon hears why.
 */
export async function timeToDrawMs({ request, stock }: TabCall): Promise<number | undefined> {
  if (request.stockFlags['full-page']) return deadlineMs('PICTURE');
  const [target] = request.args;
  if (!target) return undefined;
  const { locator } = await stock.locate(target);
  if (!(await locator.isVisible())) return undefined;
  // This fails for an element that keeps moving.
  await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
  return deadlineMs('PICTURE');
}

/** Names the cause of a timeout that was no element's fault. Any other error stays as it is. */
export function explainLatePicture(error: unknown): unknown {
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
