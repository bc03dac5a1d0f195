/** Builds the approval card's content for a held press. */

import type { Frame } from 'playwright-core';
import type { HeldAction } from '../../shared/protocol/questions';
import { digest } from '../../shared/secrets/digest';
import { maskValues } from '../../shared/secrets/mask';
import { clip } from '../../shared/text/print';
import { shellWord } from '../../shared/text/shell-word';
import { flagWords, type StockFlagValue } from '../command/request';
import { originOf, withoutQuery } from '../command/urls';
import type { PageScene, Press, Scene } from '../in-page/protocol/press';
import { withoutClocks } from '../in-page/protocol/words';
import { valueOr } from '../system/waiting';
import type { TabCall } from './call';
import { hostOf } from './pointer/reach';
import { idOf } from './targets/element';

const MAX_VALUE_CHARS = 200;
const MAX_AROUND_CHARS = 500;
const MAX_VALUES = 60;
const MAX_ROWS = 20;
const MAX_TOTALS = 8;
const FRAME_TIMEOUT_MS = 2_000;
const NO_SCENE: Scene = { values: [], around: '', unshown: '' };

/** The command as typed. Its arguments are left out if they may contain a password. */
function describeAction(
  { verb, args, flags, stockFlags }: TabCall['request'],
  { hasPassword }: Scene,
): string {
  const shownFlags = Object.entries({ ...stockFlags, ...flags }).filter(
    ([name]) => name !== 'tab' && name !== 'quiet',
  );
  const words = hasPassword ? [] : args.map(shellWord);
  return [
    verb,
    ...words,
    ...flagWords(Object.fromEntries(shownFlags) as Record<string, StockFlagValue>),
  ].join(' ');
}

export function firstOf<Item>(items: Item[], limit: number, mark: (more: string) => Item): Item[] {
  return items.length > limit
    ? [...items.slice(0, limit), mark(`+${items.length - limit}`)]
    : items;
}

/** Reads the context around the control, around each enclosing iframe, and of every document. */
async function scenesOf(
  { tab }: TabCall,
  frame: Frame,
  { control, names }: Press,
): Promise<{ scene: Scene; outer: Scene[]; pages: PageScene[] }> {
  if (tab.hasModal) return { scene: { ...NO_SCENE, around: names.join() }, outer: [], pages: [] };
  const { inspector } = tab.looks;
  const outer: Scene[] = [];
  for (let inner = frame; inner.parentFrame(); inner = inner.parentFrame() as Frame) {
    const host = await hostOf(tab, inner);
    outer.push(await inspector.call(host.frame, 'sceneOf', idOf(host)));
  }
  const pageReads = tab.page
    .frames()
    .filter((each) => each.url())
    .map((each) => valueOr(undefined, FRAME_TIMEOUT_MS, inspector.call(each, 'pageScene')));
  const pages = (await Promise.all(pageReads)).filter((page) => page !== undefined);
  return { scene: await inspector.call(frame, 'sceneOf', control && idOf(control)), outer, pages };
}

/** The fingerprint covers everything on the card, including what was cut to fit. */
export async function heldPressOf(
  call: TabCall,
  frame: Frame,
  press: Press,
): Promise<{ held: HeldAction; fingerprint: string }> {
  const {
    browser: { mask, typed },
    tab,
    typedRequest,
  } = call;
  const { control, names } = press;
  const { scene, outer, pages } = await scenesOf(call, frame, press);
  const maskAndClip = (words: string, maxChars = MAX_VALUE_CHARS): string =>
    clip(typed.hidePasswords(mask(words)), maxChars);
  const [tickedRows, totals] = [
    pages.flatMap((page) => page.tickedRows),
    pages.flatMap((page) => page.totals),
  ];
  const allValues = [...(call.entering ?? []), ...scene.values];
  const masked = maskValues(
    allValues.map(([, value]) => value),
    mask,
  );
  const values = allValues.map(([label], index): [string, string] => [
    maskAndClip(label),
    maskAndClip(masked[index]),
  ]);
  const held: HeldAction = {
    verb: typedRequest.verb,
    action: maskAndClip(describeAction(typedRequest, scene)),
    control: control && maskAndClip(`${control.role} ${control.name || names[0] || ''}`.trim()),
    origins: [
      ...new Set(
        [frame.url(), tab.page.url()].map((url) => maskAndClip(originOf(url) ?? withoutQuery(url))),
      ),
    ],
    pageTitle: maskAndClip(pages[0]?.title ?? ''),
    around: maskAndClip([scene, ...outer].map(({ around }) => around).join(' '), MAX_AROUND_CHARS),
    values: firstOf(values, MAX_VALUES, (more) => ['…', more]),
    tickedRows: firstOf(tickedRows, MAX_ROWS, (more) => `… ${more}`).map((row) => maskAndClip(row)),
    totals: firstOf(totals, MAX_TOTALS, (more) => `… ${more}`).map((total) => maskAndClip(total)),
  };
  const stableTexts = [control?.name ?? names.join(), ...tickedRows, ...totals].map(withoutClocks);
  const facts = [
    tab.watch.latest?.document,
    tab.page.url(),
    control?.document,
    control?.id,
    stableTexts,
    call.entering,
    [scene, ...outer].map(({ unshown }) => unshown),
  ];
  return { held, fingerprint: digest(JSON.stringify(facts), 32) };
}
