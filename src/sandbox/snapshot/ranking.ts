/** Which things on a page matter most, as a person would look at it. */
import { groupBy } from 'es-toolkit';
import { CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, LIVE_ROLES } from '../in-page/protocol/roles';
import { echoesAmong } from './echoes';
import type { Item } from './items';
import { type Kind, KINDS, kindsOf } from './kinds';
import { controlsOfFewRows, isBoxOfRow, isInRow, neededRowsOf } from './rows';
import { isUsable, labelOf } from './tree';

/** More options than this are cut short, and more bare numbers are left out. */
const LONG_RUN = 15;

/** In the order in which they are printed. */
export const ZONES = ['outcome', 'main', 'other', 'chrome'] as const;
export type Zone = (typeof ZONES)[number];

const CONTENT_KINDS: Kind[] = ['heading', 'text', 'row', 'link'];
const ZONE_SCORES: Record<Zone, number> = { outcome: -1.2, main: 0, other: 0.3, chrome: 0.9 };

export interface Ranked {
  item: Item;
  zone: Zone;
  kind: Kind;
  score: number;
  /** Without it, the agent would have to ask again. */
  isNeeded: boolean;
  /** It is what the agent came for, rather than a tool beside that. */
  isNews: boolean;
  /** The agent has seen it on an earlier load of the page. */
  isKnown: boolean;
  isNumeral: boolean;
}

function zoneOf({ node }: Item, around: Zone): Zone {
  const isOutcome =
    LIVE_ROLES.has(node.role) || DIALOG_ROLES.has(node.role) || node.inNotice || node.invalid;
  if (isOutcome && node.role !== 'log') return 'outcome';
  if (around === 'other' && CHROME_ROLES.has(node.role)) return 'chrome';
  return node.role === 'main' ? 'main' : around;
}

function isBareNumber({ node, body }: Item): boolean {
  const words = body ?? labelOf(node) + (node.hint ?? '');
  return node.role !== 'row' && !FIELD_ROLES.has(node.role) && !/\p{L}/u.test(words);
}

/** Days, page numbers and line numbers follow one another. A figure that stands beside words is a fact. */
function numeralsAmong(items: Item[]): Set<Item> {
  const isBare = items.map(isBareNumber);
  return new Set(items.filter((_, at) => isBare[at] && (isBare[at - 1] || isBare[at + 1])));
}

/** Like things have the same kind, in the same sort of place. */
function runOf({ item, kind, zone, isNumeral }: Ranked): string {
  const place = kind === 'text' || kind === 'icon' ? [] : [item.node.role, item.parent?.node.role];
  return [zone, kind, isNumeral, ...place].join();
}

function isInView({ node }: Item): boolean {
  return node.inView ?? node.parent?.inView ?? false;
}

function penaltyOf(item: Item, kind: Kind, wanted: Set<Item>): number {
  const { node, parent } = item;
  let penalty = 0;
  // Words that only a screen reader gets describe a control, as a rule. A live region's come as a note.
  if (node.unseen) penalty += isUsable(node) ? 2.5 : Infinity;
  if (node.disabled) penalty += 0.4;
  if (!isInView(item) && kind !== 'finisher') penalty += 0.2;
  // The row's own line has its words already.
  if (parent?.node.role === 'row' && parent.isWhole && wanted.has(parent)) penalty += 0.3;
  return penalty;
}

/** Each further thing of a run matters less, counting from the first that is in view. */
function spread(run: Ranked[]): Ranked[] {
  const [{ kind, isNumeral: isOfNumerals }] = run;
  const step = KINDS[kind].step * (isOfNumerals ? 2 : 1);
  const firstInView = Math.max(
    0,
    run.findIndex(({ item }) => isInView(item)),
  );
  const needed = kind === 'row' ? neededRowsOf(run.map(({ item }) => item)) : KINDS[kind].needed;
  const isFiller =
    run.length > LONG_RUN && (kind === 'option' || (kind === 'text' && isOfNumerals));
  return run.map((ranked, index) => {
    const { node } = ranked.item;
    const distance = (index - firstInView + run.length) % run.length;
    // A list of controls often ends with the one that leads on.
    const isLastControl = index === run.length - 1 && isUsable(node) && !isInRow(ranked.item);
    const place = isLastControl ? Math.min(2, distance) : distance;
    const isSurplus = isFiller && (kind === 'text' || place >= LONG_RUN);
    return {
      ...ranked,
      score: isSurplus ? Infinity : ranked.score + step * place,
      isNeeded: ranked.zone === 'outcome' || (ranked.isNeeded && place < needed),
    };
  });
}

export interface RankOptions {
  /** Those that the agent has seen on an earlier load of the page. */
  known?: Set<Item>;
  /** An action has brought them, so its controls are news as its words are. */
  areChanges?: boolean;
}

export function rank(
  all: Item[],
  wanted: Set<Item>,
  { known = new Set(), areChanges = false }: RankOptions,
): Ranked[] {
  const zones = new Map<Item | undefined, Zone>([[undefined, 'other']]);
  const hiddenFromAria = new Set<Item | undefined>();
  const ranked: Ranked[] = [];
  const kinds = kindsOf(all.filter((item) => wanted.has(item)));
  const listed = [...kinds.keys()];
  const echoes = echoesAmong(listed);
  const numerals = numeralsAmong(listed);
  for (const item of all) {
    const zone = zoneOf(item, zones.get(item.parent) ?? 'other');
    zones.set(item, zone);
    if (item.node.ariaHidden || hiddenFromAria.has(item.parent)) hiddenFromAria.add(item);
    const kind = kinds.get(item);
    if (!kind) continue;
    const isOld = known.has(item) || (echoes.has(item) && kind !== 'field');
    const penalty = penaltyOf(item, kind, wanted) + (hiddenFromAria.has(item) || isOld ? 1 : 0);
    const isInFront = zone !== 'chrome' && !isOld;
    ranked.push({
      item,
      zone,
      kind,
      score: KINDS[kind].score + ZONE_SCORES[zone] + penalty,
      isNews: isInFront && !isInRow(item) && (areChanges || CONTENT_KINDS.includes(kind)),
      isKnown: known.has(item),
      isNumeral: numerals.has(item),
      isNeeded: isInFront && !isBoxOfRow(item),
    });
  }
  const ofFewRows = controlsOfFewRows(listed);
  return Object.values(groupBy(ranked, runOf))
    .flatMap(spread)
    .map((each) => (ofFewRows.has(each.item) ? { ...each, isNeeded: true } : each));
}
