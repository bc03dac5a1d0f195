/** Drags in steps, so that both HTML drag and drop and pointer-based libraries follow. */

import { setTimeout as sleep } from 'node:timers/promises';
import { isEqual } from 'es-toolkit';
import type { Mouse } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import { quoted, text, Wording } from '../../../shared/text/text';
import { done, resultSection } from '../../command/outcome';
import type { Arrangement } from '../../in-page/protocol/acting';
import type { Point } from '../../in-page/protocol/reading';
import { named } from '../../snapshot/naming';
import { AUTOMATIC_SNAPSHOT, type StockOutcome } from '../../stock/runtime/tools';
import { holdPressAt } from '../approval';
import type { ActionOutcome, TabCall, Target } from '../call';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { hoverOver, reach } from './reach';

/**
 * Drag libraries start after a few pixels of movement, and look for a drop target on later moves.
 */
const FIRST_NUDGES_PX = [3, 8, 14];
const STEPS = 8;
const FRAME_MS = 17;
/** Some libraries choose the drop target on a timer. */
const REST_MS = 80;

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

async function moveThrough(mouse: Mouse, points: Point[]): Promise<void> {
  for (const { x, y } of points) await Promise.all([mouse.move(x, y), sleep(FRAME_MS)]);
}

/**
 * `findEnd` is called after the drag has started, since it may scroll and the layout may have
 * changed.
 */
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

/** Resolves to the equivalent Playwright code. */
async function dragToTarget(call: TabCall, source: PageElement, end: Target): Promise<string[]> {
  const destination = await elementOf(call, end);
  const findEnd = async (): Promise<Point> =>
    (await reach(call, destination, { ignoresCover: true })).point;
  const guess = await findEnd();
  await holdPressAt(call, guess);
  const { point: start } = await reach(call, source, {});
  // A destination that was given as a point is not looked up again during the drag.
  const isFixed = destination.position !== undefined && destination.words === undefined;
  const list = isFixed
    ? undefined
    : await call.tab.looks.inspector.call(source.frame, 'listAxis', [
        idOf(source),
        idOf(destination),
      ]);
  // A sortable list moves an item aside only once the pointer has passed its middle.
  const pastMiddle = (point: Point): Point =>
    list
      ? {
          ...point,
          [list.axis]:
            point[list.axis] + (Math.sign(guess[list.axis] - start[list.axis]) * list.itemSize) / 4,
        }
      : point;
  const endOfDrag = async (): Promise<Point> =>
    isFixed ? guess : pastMiddle(await findEnd().catch(() => guess));
  await call.stock.unlessModal(() => dragFrom(call, start, endOfDrag, guess));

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

/** Describes the drag's effect. Undefined if the element has not moved, or was re-rendered. */
function effectOf(
  source: PageElement,
  before: Arrangement,
  after: Arrangement,
): Wording | undefined {
  const { place, corner, selectedText } = after;
  if (place && before.place?.listId === place.listId && before.place.number !== place.number)
    return text`Moved ${named(source)} from place ${before.place.number} to place ${place.number} of ${place.count}.`;
  if (corner && before.corner && !isEqual(corner, before.corner) && after.digest !== before.digest)
    return text`Moved ${named(source)} by ${corner.x - before.corner.x},${corner.y - before.corner.y} px, to ${corner.x},${corner.y}.`;
  const hasSelected =
    selectedText && selectedText !== before.selectedText && source.position && !source.words;
  return hasSelected
    ? text`Selected the text ${quoted(selectedText, { maxChars: 500 })}`
    : undefined;
}

async function placeWords(call: TabCall, source: PageElement, end: Target): Promise<Wording> {
  const destination = await elementOf(call, end).catch(() => undefined);
  const liesOver =
    destination &&
    (await call.tab.looks.inspector.call(source.frame, 'liesOver', [
      idOf(source),
      idOf(destination),
    ]));
  return liesOver ? text` It now lies on ${named(destination)}.` : text``;
}

/** `end` is a target or an offset. Fails if nothing on the page has moved. */
export async function dragAndCheck(
  call: TabCall,
  source: PageElement,
  end: Target | Point,
): Promise<ActionOutcome> {
  const { tab, stock } = call;
  const arrangement = (): Promise<Arrangement> =>
    tab.looks.inspector.call(source.frame, 'arrangement', idOf(source));
  // Hover first, so that hover effects are not mistaken for the drag's result.
  await reach(call, source, {});
  await hoverOver(call, source);
  const before = await arrangement();

  const code = await ('x' in end ? dragBy(call, source, end) : dragToTarget(call, source, end));
  const outcome = { ...done(...stock.codeSections(code)), wantedSnapshot: AUTOMATIC_SNAPSHOT };
  const check = async (): Promise<StockOutcome> => {
    if (source.frame.isDetached()) return outcome;
    const after = await arrangement();
    const effect = effectOf(source, before, after);
    const place =
      effect && !after.selectedText && !('x' in end) ? await placeWords(call, source, end) : text``;
    if (effect)
      return {
        ...outcome,
        sections: [resultSection(text`${effect}${place}`), ...outcome.sections],
      };
    if (tab.watch.latest?.sentWrite || after.digest !== before.digest) return outcome;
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
