import type { Frame } from 'playwright-core';
import { AgentError } from '../../contract/errors';
import { own, text } from '../../contract/text';
import { stringFlag } from '../command/declaration';
import { done, resultSection, type Outcome } from '../command/outcome';
import type { Direction, Scrolled } from '../model/acting';
import { named } from '../model/naming';
import type { ElementId, Point } from '../model/protocol';
import { defineVerb, type TabCall } from './define';
import { ACTION_TIMEOUT } from './support/obstacles';
import { reach } from './support/reach';
import { idOf, subjectOf, type Subject } from './support/subject';
import { locateTarget, resolveTarget } from './support/targets';

const DIRECTIONS = ['up', 'down', 'top', 'bottom'];
const FLAGS = { within: stringFlag('scroll this pane, or the one that holds this element') };

type ScrollCall = TabCall<typeof FLAGS>;

async function turnWheel(
  call: ScrollCall,
  within: Subject | undefined,
  wheel: Extract<Scrolled, { wheelAt: Point }>,
  direction: Direction,
): Promise<Outcome> {
  const { mouse } = call.tab.page;
  const { over, distance } = wheel;
  const isAimed = within && (within.position || within.frame !== call.tab.page.mainFrame());
  const point = isAimed ? (await reach(call, within, { ignoresCover: true })).point : wheel.wheelAt;
  await mouse.move(point.x, point.y);
  await mouse.wheel(0, direction === 'up' || direction === 'top' ? -distance : distance);
  const place = over ? named(over) : text`the page`;
  return done(
    resultSection(
      text`Nothing there has a scroll bar, so the wheel was turned ${distance} px over ${place}. To see whether that moved anything, run: playwright-cli screenshot`,
    ),
  );
}

async function scrollPane(call: ScrollCall, direction: Direction): Promise<Outcome> {
  const { tab, request } = call;
  const target = request.flags.within;
  const within = target
    ? await subjectOf(call, await resolveTarget(call, target, { takesListed: true }))
    : undefined;
  const ask = (frame: Frame, pane?: ElementId): Promise<Scrolled> =>
    tab.sight.reader.call(frame, 'scroll', { within: pane, direction });
  const frame = within?.frame ?? tab.page.mainFrame();
  let scrolled = await ask(frame, within && idOf(within));

  const host =
    'wheelAt' in scrolled && scrolled.over?.role === 'iframe' ? scrolled.over : undefined;
  const inner = host && (await tab.sight.frameInside(frame, host.ref));
  const inFrame = inner ? await ask(inner) : undefined;
  if (inFrame && 'top' in inFrame) scrolled = { ...inFrame, pane: inFrame.pane ?? host };
  if ('wheelAt' in scrolled) return turnWheel(call, within, scrolled, direction);

  const { pane, top, end, moved } = scrolled;
  const verdict = own(moved ? 'Scrolled to' : 'Could not scroll further: at');
  return done(
    resultSection(text`${verdict} ${top} of ${end} px in ${pane ? named(pane) : text`the page`}.`),
  );
}

export const scroll = defineVerb({
  name: 'scroll',
  help: { args: '<where>', summary: 'scroll up, down, to the top, to the bottom or to a target' },
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  returnsValue: true,
  movesView: true,
  runsOnUnseenPage: () => true,
  flags: FLAGS,

  async run(call) {
    const { request, stock } = call;
    const [where] = request.args;
    if (DIRECTIONS.includes(where)) return scrollPane(call, where as Direction);
    if (request.flags.within)
      throw new AgentError(
        text`--within goes with up, down, top or bottom. To scroll to a target, drop it.`,
      );
    const { locator, code } = await locateTarget(call, where);
    await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
    return done(...stock.codeSections([`await page.${code}.scrollIntoViewIfNeeded();`]));
  },
});
