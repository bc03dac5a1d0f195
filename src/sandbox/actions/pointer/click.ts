/**
 * Clicks. If the inspector finds the element visible, stable, enabled and uncovered, the mouse is
 * driven directly, which is faster. Otherwise Playwright clicks. The page sees the same events.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import type { Aim } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import { isTimeout, obstacleIn, wasSent } from '../../stock/runtime/errors';
import type { StockOutcome } from '../../stock/runtime/tools';
import { deadlineMs } from '../../system/deadlines';
import { TIMED_OUT, until, within } from '../../system/waiting';
import { holdPressAt, needsApprovals } from '../approval';
import type { TabCall } from '../call';
import { isRecorded, type PageElement } from '../targets/element';
import { ACTION_TIMEOUT } from '../targets/obstacles';
import { reach } from './reach';

type Button = 'left' | 'middle' | 'right';
type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift';

export interface ClickOptions {
  button?: Button;
  clickCount?: 1 | 2;
  modifiers?: Modifier[];
  /** Click even if another element covers this one and receives the click. */
  force?: boolean;
  /** Do not click on a control inside the element. */
  avoidsControls?: boolean;
  timeoutMs?: number;
  /** The caller has already obtained any approval. */
  isApproved?: boolean;
}

function mouseOptionsIn({ args, stockFlags }: TabCall['request']): ClickOptions {
  const { modifiers } = stockFlags;
  return {
    button: args[1] as Button | undefined,
    modifiers: modifiers ? ([modifiers].flat() as Modifier[]) : undefined,
  };
}

/**
 * Whether the in-page guard blocked the click. A navigation or a native dialog counts as a click
 * that landed.
 */
async function wasStopped({ tab }: TabCall): Promise<boolean> {
  const answered = new AbortController();
  const asking = tab.looks.inspector.call(tab.page.mainFrame(), 'endGuard').catch(() => false);
  const isLeaving = (): boolean => tab.network.navigatingTo !== undefined || tab.hasModal;
  const leaving = until(isLeaving, {
    timeoutMs: deadlineMs('PAGE_AFTER'),
    signal: answered.signal,
  });
  return Promise.race([asking, leaving.then(() => false)]).finally(() => answered.abort());
}

/** False if the page moved under the pointer, so that the guard blocked the click. */
async function clickDirectly(
  call: TabCall,
  { point }: Aim,
  options: ClickOptions,
): Promise<boolean> {
  const { button, clickCount } = options;
  const { page, looks } = call.tab;
  let hasLanded = false;
  looks.inspector.call(page.mainFrame(), 'guardedPressLands').then(
    (landed) => (hasLanded = landed),
    () => undefined,
  );
  // Send that call before the click, so that its answer has arrived when the click returns.
  await nextTurn();
  const sent = await within(
    deadlineMs('PAGE_AFTER'),
    page.mouse.click(point.x, point.y, { button, clickCount }),
  );
  if (hasLanded) return true;
  const missed = wasStopped(call);
  // If the click timed out, the page is busy handling it, which settling will report.
  return sent === TIMED_OUT || !(await missed);
}

async function clickThroughPlaywright(
  call: TabCall,
  element: PageElement,
  { ref, position }: Aim,
  options: ClickOptions,
): Promise<void> {
  const { clickCount, timeoutMs = ACTION_TIMEOUT.timeout, button, modifiers, force } = options;
  const locator = element.frame.locator(`aria-ref=${ref}`);
  const playwrightOptions = {
    button,
    modifiers,
    force,
    position,
    timeout: timeoutMs,
  };
  try {
    await (clickCount === 2
      ? locator.dblclick(playwrightOptions)
      : locator.click(playwrightOptions));
  } catch (error) {
    if (!isTimeout(error)) throw error;
    if (wasSent(error)) return;
    await reach(call, element, { needsEnabled: true, timeoutMs: 0 });
    throw new AgentError(
      text`${named(element)} was not clicked (${obstacleIn(error)}). To click where it is now, run: playwright-cli click ${own(element.ref)} --force`,
    );
  }
}

export async function clickOn(
  call: TabCall,
  element: PageElement,
  options: ClickOptions = {},
): Promise<void> {
  const { force, modifiers, avoidsControls, timeoutMs } = options;
  const mayBeDirect = !force && !modifiers && !isRecorded(call) && !needsApprovals(call);
  const aim = await reach(call, element, {
    needsEnabled: !force,
    ignoresCover: force,
    avoidsControls,
    guards: mayBeDirect,
    timeoutMs,
  });
  if (!options.isApproved) await holdPressAt(call, aim.point);
  await call.stock.unlessModal(async () => {
    const isDone = mayBeDirect && aim.isSteady && (await clickDirectly(call, aim, options));
    if (!isDone) await clickThroughPlaywright(call, element, aim, options);
  });
}

/** What stock prints for a pointer action, with the position in the element if there is one. */
export async function narratePointer(
  { stock, request }: TabCall,
  element: PageElement,
): Promise<StockOutcome> {
  const { position } = element;
  const outcome = await stock.narrate(request, element);
  if (!position) return outcome;
  const { button, modifiers } = mouseOptionsIn(request);
  const place = { x: Math.round(position.x), y: Math.round(position.y) };
  const code = `await page.${element.code}.${request.verb}(${JSON.stringify({ button, modifiers, position: place })});`;
  return { ...outcome, sections: stock.codeSections([code]) };
}

/** Clicks with the command's own button and modifiers. */
export async function clickAndNarrate(
  call: TabCall,
  element: PageElement,
  options: ClickOptions,
): Promise<StockOutcome> {
  const { button, modifiers } = mouseOptionsIn(call.request);
  const narrating = narratePointer(call, element);
  // `narratePointer` also rejects an invalid button or modifier, which must happen before the
  // click.
  if (button !== undefined || modifiers) await narrating;
  const clicking = clickOn(call, element, { ...options, button, modifiers, avoidsControls: true });
  const [outcome] = await Promise.all([narrating, clicking]);
  return outcome;
}
