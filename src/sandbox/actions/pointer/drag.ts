/** Drags in steps, so that both HTML drag and drop and pointer-based libraries follow. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Mouse } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { done } from '../../command/outcome';
import type { Acting } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import type { Point } from '../../in-page/protocol/reading';
import { AUTOMATIC_SNAPSHOT, type StockOutcome } from '../../stock/runtime/tools';
import { holdPressAt } from '../approval';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { hoverOver, reach } from './reach';
import type { ActionOutcome, TabCall, Target } from '../call';

/** Drag libraries start on the move that passes a few pixels, and look for a place on later ones. */
const FIRST_NUDGES_PX = [3, 8, 14];
const STEPS = 8;
const FRAME_MS = 17;
/** Some libraries pick the place on a timer. */
const REST_MS = 80;

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

async function moveThrough(mouse: Mouse, points: Point[]): Promise<void> {
  for (const { x, y } of points) await Promise.all([mouse.move(x, y), sleep(FRAME_MS)]);
}

/** `findEnd` is asked once the drag has started, since it may scroll, and the page may have made room. */
async function dragFrom(
  call: TabCall,
  start: Point,
  findEnd: () => Promise<Point>,
  guess: Point,
): Promise<void> {
  const { tab } = call;
  const { mouse } = tab.page;
  await holdPressAt(call, start);
  const distance = Math.hypot(guess.x - start.x, guess.y - start.y);
  const nudges = FIRST_NUDGES_PX.filter((length) => length < distance).map((length) =>
    between(start, guess, length / distance),
  );
  await mouse.move(start.x, start.y);
  await mouse.down();
  try {
    await moveThrough(mouse, nudges);
    const from = nudges.at(-1) ?? start;
    const end = await findEnd();
    await moveThrough(
      mouse,
      Array.from({ length: STEPS }, (_, step) => between(from, end, (step + 1) / STEPS)),
    );
    await sleep(REST_MS);
    await mouse.move(end.x, end.y);
  } catch (error) {
    await tab.page.keyboard.press('Escape').catch(() => undefined);
    throw error;
  } finally {
    await mouse.up();
  }
}

/** Resolves to the code that does the same. */
async function dragToTarget(call: TabCall, source: PageElement, end: Target): Promise<string[]> {
  const destination = await elementOf(call, end);
  const findEnd = async (): Promise<Point> =>
    (await reach(call, destination, { ignoresCover: true })).point;
  const guess = await findEnd();
  await holdPressAt(call, guess);
  const { point: start } = await reach(call, source, {});
  // A point stays where it is, whatever the drag puts under it.
  const isFixed = destination.position !== undefined && destination.words === undefined;
  await call.stock.unlessModal(() =>
    dragFrom(call, start, isFixed ? async () => guess : () => findEnd().catch(() => guess), guess),
  );

  const positions = JSON.stringify({
    sourcePosition: source.position,
    targetPosition: destination.position,
  });
  const options = positions === '{}' ? '' : `, ${positions}`;
  return [`await page.${source.code}.dragTo(page.${destination.code}${options});`];
}

async function dragBy(call: TabCall, source: PageElement, offset: Point): Promise<string[]> {
  const { point: start } = await reach(call, source, {});
  const end = { x: start.x + offset.x, y: start.y + offset.y };
  const { width = Infinity, height = Infinity } = call.tab.page.viewportSize() ?? {};
  if (end.x >= 0 && end.y >= 0 && end.x < width && end.y < height) await holdPressAt(call, end);
  await call.stock.unlessModal(() => dragFrom(call, start, async () => end, end));
  return [
    `await page.mouse.move(${start.x}, ${start.y});`,
    'await page.mouse.down();',
    `await page.mouse.move(${end.x}, ${end.y}, { steps: ${STEPS} });`,
    'await page.mouse.up();',
  ];
}

/** `end` is a target, or how far to move. It fails when nothing on the page has moved. */
export async function dragAndCheck(
  call: TabCall,
  source: PageElement,
  end: Target | Point,
): Promise<ActionOutcome> {
  const { tab, stock } = call;
  const arrangement = (): Promise<ReturnType<Acting['arrangement']>> =>
    tab.looks.inspector.call(source.frame, 'arrangement', idOf(source));
  // What appears under the pointer is no result of the drag.
  await reach(call, source, {});
  await hoverOver(call, source);
  const before = await arrangement();

  const code = await ('x' in end ? dragBy(call, source, end) : dragToTarget(call, source, end));
  const outcome = { ...done(...stock.codeSections(code)), wantedSnapshot: AUTOMATIC_SNAPSHOT };
  const check = async (): Promise<StockOutcome> => {
    const hasMoved =
      source.frame.isDetached() ||
      tab.watch.latest?.sentWrite ||
      (await arrangement()).digest !== before.digest;
    if (hasMoved) return outcome;
    if (before.hasCanvas)
      return {
        ...outcome,
        notes: [text`To see what the drag did on the canvas, run: playwright-cli screenshot`],
      };
    const error = new AgentError(
      text`The pointer was dragged from ${named(source)}, and nothing moved.`,
      text`It may have a handle, or take another place. Run: playwright-cli screenshot --annotate`,
    );
    return { ...outcome, error };
  };
  return { ...outcome, check };
}
