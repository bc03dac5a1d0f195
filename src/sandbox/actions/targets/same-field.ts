/** A field's label, its box and its parts may all have its name. */

import { uniqBy } from 'es-toolkit';
import type { Tab } from '../../browser/tabs/tab';
import type { FieldFacts } from '../../in-page/protocol/fields';
import type { Match } from '../../snapshot/query';
import { ancestorsOf, keyOf, type PageNode } from '../../snapshot/tree';

const MAX_MATCHES = 4;
const DIVIDING_ROLE = /^(heading|row|listitem|group|region|form)$/;

interface Found {
  match: Match;
  field: FieldFacts;
}

async function fieldOfMatch({ looks }: Tab, match: Match): Promise<Found[]> {
  const { document, id } = match.node;
  if (id === undefined) return [];
  const frame = looks.frameOf({ document });
  const field = await looks.inspector.call(frame, 'factsOfField', { document, id });
  return field && field.kind !== 'none' ? [{ match, field }] : [];
}

function isSlider({ field }: Found): boolean {
  return field.type === 'slider' || field.type === 'range';
}

/** Whether no field, heading, row or group starts between the two. */
function areNeighbours(found: Found[], nodes: PageNode[]): boolean {
  const places = found.map(({ match }) => nodes.indexOf(match.node));
  const between = nodes.slice(Math.min(...places) + 1, Math.max(...places));
  return !between.some(({ field, role }) => field ?? DIVIDING_ROLE.test(role));
}

/** A slider and a box beside it that have one name and show one number are two ways to set one value. */
function sliderWithBox(found: Found[], nodes: PageNode[]): Found | undefined {
  const slider = found.find(isSlider);
  const box = found.find(({ field }) => field.hasTextValue);
  if (!slider || !box || found.length > 2 || !areNeighbours(found, nodes)) return undefined;
  return parseFloat(box.field.values[0]) === Number(slider.field.values[0]) ? slider : undefined;
}

/** The thumbs of a range may each have the slider's name. Their box stands for all of them. */
function boxOfThumbs(found: Found[]): Match | undefined {
  const isThumb = (each: Found): boolean =>
    isSlider(each) && each.field.values.length === found.length;
  if (found.length < 2 || !found.every(isThumb)) return undefined;
  const hasAll = (box: PageNode): boolean =>
    found.every(({ match }) => ancestorsOf(match.node).includes(box));
  const node = ancestorsOf(found[0].match.node).find(hasAll);
  return node && { node, by: 'name' };
}

/** The parts of a field may each repeat the name of their group, as a date and its time do. */
function groupOfAll(matches: Match[]): Match | undefined {
  const [{ node: first }] = matches;
  const node = ancestorsOf(first).find(({ role, name }) => role === 'group' && name === first.name);
  const hasAll = node && matches.every((match) => ancestorsOf(match.node).includes(node));
  return hasAll && first.name ? { node, by: 'name' } : undefined;
}

/** One of the matches, if they all stand for the same field. Otherwise all of them. */
export async function narrowToField(
  tab: Tab,
  matches: Match[],
  nodes: PageNode[],
): Promise<Match[]> {
  if (matches.length < 2 || matches.length > MAX_MATCHES) return matches;
  const all = await Promise.all(matches.map((match) => fieldOfMatch(tab, match)));
  const namedFirst = all.flat().sort((a, b) => Number(!!a.match.text) - Number(!!b.match.text));
  const found = uniqBy(namedFirst, ({ field }) => keyOf(field.parts[0] ?? field));
  const only = found.length === 1 ? found[0] : sliderWithBox(found, nodes);
  const match = only?.match ?? boxOfThumbs(found) ?? groupOfAll(matches);
  return match ? [match] : matches;
}
