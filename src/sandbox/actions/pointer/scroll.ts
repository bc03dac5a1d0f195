/** Scrolls a pane, or turns the wheel where there is none. */

import type { Frame } from 'playwright-core';
import { own, text } from '../../../shared/text/text';
import { done, type Outcome, resultSection } from '../../command/outcome';
import type { Direction, Scrolled } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import type { ElementId, Point } from '../../in-page/protocol/reading';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { reach } from './reach';
import { resolveTarget } from '../targets/resolve';
import type { TabCall } from '../call';

async function turnWheel(
  call: TabCall,
  within: PageElement | undefined,
  wheel: Extract<Scrolled, { wheelAt: Point }>,
  direction: Direction,
): Promise<Outcome> {
  const { mouse } = call.tab.page;
  const { over, distance } = wheel;
  const isAimed = within && (within.position || within.frame !== call.tab.page.mainFrame());
  const point = isAimed ? (await reach(call, within, { ignoresCover: true })).point : wheel.wheelAt;
  await mouse.move(point.x, point.y);
  const signed = /up|top|left/.test(direction) ? -distance : distance;
  await (/left|right/.test(direction) ? mouse.wheel(signed, 0) : mouse.wheel(0, signed));
  const place = over ? named(over) : text`the page`;
  return done(
    resultSection(
      text`Nothing there has a scroll bar, so the wheel was turned ${distance} px over ${place}. To see whether that moved anything, run: playwright-cli screenshot`,
    ),
  );
}

export async function scrollPane(
  call: TabCall,
  direction: Direction,
  target: string | undefined,
): Promise<Outcome> {
  const { tab } = call;
  const within = target
    ? await elementOf(call, await resolveTarget(call, target, { takesListed: true }))
    : undefined;
  const ask = (frame: Frame, pane?: ElementId): Promise<Scrolled> =>
    tab.looks.inspector.call(frame, 'scroll', { within: pane, direction });
  const frame = within?.frame ?? tab.page.mainFrame();
  let scrolled = await ask(frame, within && idOf(within));

  const host =
    'wheelAt' in scrolled && scrolled.over?.role === 'iframe' ? scrolled.over : undefined;
  const inner = host && (await tab.looks.frameInside(frame, host.ref));
  const inFrame = inner ? await ask(inner) : undefined;
  if (inFrame && 'offset' in inFrame) scrolled = { ...inFrame, pane: inFrame.pane ?? host };
  if ('wheelAt' in scrolled) return turnWheel(call, within, scrolled, direction);

  const { pane, offset, end, moved } = scrolled;
  const verdict = own(moved ? 'Scrolled to' : 'Could not scroll further: at');
  return done(
    resultSection(
      text`${verdict} ${offset} of ${end} px in ${pane ? named(pane) : text`the page`}.`,
    ),
  );
}
