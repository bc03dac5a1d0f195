/** Gives each item of a summary its kind and its priority within that kind. */
import { groupBy, sortBy } from 'es-toolkit';
import { TOTAL_WORDS } from '../in-page/protocol/key-words';
import { CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, TABLE_ROLES } from '../in-page/protocol/roles';
import { duplicatesAmong } from './duplicates';
import { coverOf, type Item } from './items';
import { kindsOf } from './kinds';
import { labelsIn, labelTextOf } from './labels';
import { isMessage, looksLikeError } from './messages';
import {
  areFew,
  isRowCheckbox,
  isInRow,
  isRecord,
  isRow,
  isTotalRow,
  listsAmong,
  mainControlsOf,
  oddRowsOf,
  leadingControlOf,
  sampleOf,
} from './rows';
import type { Kind } from './tiers';
import { ancestorsOf, keyOf, labelOf, type PageNode } from './tree';

/** As in "Owner: Ada". */
const LABEL_AND_VALUE = /^[^:：.。]{1,30}(: |：).{1,80}$/;
const MAX_NUMERALS = 15;
const MAX_OPTIONS = 8;
const MAX_TOTAL_CHARS = 120;
/** The most tree levels between a field's error and the field's parent. */
const MAX_ERROR_DISTANCE = 3;

/**
 * The parts of a page, by priority. `front` is a dialog or popup; `chrome` is menus, headers and
 * footers.
 */
const ZONES = ['front', 'main', 'other', 'chrome'] as const;
type Zone = (typeof ZONES)[number];

export interface Entry {
  item: Item;
  kind: Kind;
  zone: Zone;
  /** The label node, if this entry is a label or a labelled value. */
  label?: PageNode;
  /** Entries with the same group get lines together, or not at all. */
  group: PageNode;
  /** It is never shown, even if there is room. */
  isSkipped: boolean;
}

export interface EntryOptions {
  /** Items that the agent has seen on an earlier load of the page. */
  known?: Set<Item>;
  /** Items whose text has changed. */
  changed?: Set<Item>;
  /** What has just opened. */
  opened?: Set<PageNode>;
}

function zoneOf({ node }: Item, opened?: Set<PageNode>): Zone {
  const roles = [node, ...ancestorsOf(node)].map(({ role }) => role);
  if (opened?.has(node) || roles.some((role) => DIALOG_ROLES.has(role))) return 'front';
  if (roles.includes('main')) return 'main';
  const landmark = roles.find((role) => CHROME_ROLES.has(role));
  // A table in a side panel is data rather than a menu. Some grids also give themselves this role.
  const isData = landmark === 'complementary' && roles.some((role) => TABLE_ROLES.has(role));
  return landmark && !isData ? 'chrome' : 'other';
}

function wordsOf({ node, body }: Item): string {
  return `${node.name ?? ''} ${body ?? labelOf(node)}`;
}

function isTotal({ item, kind, label }: Entry): boolean {
  if (item.isRow) return isTotalRow(item);
  if (label) return TOTAL_WORDS.test(labelTextOf(label));
  const words = wordsOf(item);
  const mayBeTotal = kind === 'text' || kind === 'heading' || kind === 'field' || kind === 'row';
  return (
    mayBeTotal && words.length <= MAX_TOTAL_CHARS && /\d/.test(words) && TOTAL_WORDS.test(words)
  );
}

/** Refines an entry's kind by its text and its place on the page. */
function kindInContext(entry: Entry, { changed }: EntryOptions): Kind {
  const { item, kind, label, zone } = entry;
  if (kind === 'option' || item.node.unseen) return kind;
  if (isMessage(item)) return 'message';
  if (looksLikeError(item)) return 'suspect';
  if (isTotal(entry)) return 'total';
  if (label && kind !== 'submit') return 'record';
  const isFact = changed?.has(item) || LABEL_AND_VALUE.test(item.body ?? '');
  if (kind === 'text' && isFact) return 'record';
  return zone === 'chrome' && /^(link|row|heading|picture)$/.test(kind) ? 'navigation' : kind;
}

/** Skips all of a long list except a sample and the rows that stand out. */
function sampleRows(rows: Item[], entries: Map<Item, Entry>): void {
  const sample = new Set(isRecord(rows) ? rows : sampleOf(rows));
  const odd = new Set(oddRowsOf(rows));
  for (const row of rows) {
    const entry = entries.get(row) as Entry;
    if (entry.kind !== 'row') continue;
    if (odd.has(row)) entry.kind = 'suspect';
    else if (!sample.has(row)) entry.isSkipped = true;
  }
}

/**
 * In a short list each row shows its main controls, and in a longer one only its first. Inputs are
 * treated as ordinary fields.
 */
function limitControls(inside: Entry[], isShortList: boolean): void {
  const isInput = ({ item }: Entry): boolean =>
    (FIELD_ROLES.has(item.node.role) || item.node.use === 'editable') && !isRowCheckbox(item);
  const isForm = inside.some(isInput);
  const controls = inside.filter(
    (entry) => !isInput(entry) && !(isForm && entry.kind === 'submit'),
  );
  const items = controls.map(({ item }) => item);
  const nodes = items.map(({ node }) => node);
  const shown = isShortList && !isForm ? mainControlsOf(nodes) : [leadingControlOf(items)?.node];
  for (const entry of controls)
    Object.assign(entry, { kind: 'rowControl', isSkipped: !shown.includes(entry.item.node) });
}

function shortenLists(entries: Map<Item, Entry>): void {
  const inRows = [...entries.values()].filter(({ item }) => isInRow(item));
  const byRow = groupBy(inRows, ({ item }) => keyOf((item.parent as Item).node));
  for (const rows of listsAmong([...entries.keys()])) {
    sampleRows(rows, entries);
    const isShortList = areFew(rows);
    for (const { node } of rows) limitControls(byRow[keyOf(node)] ?? [], isShortList);
  }
}

/** A select shows all of its options or none, since a partial list would look complete. */
function groupOptions(entries: Entry[]): void {
  const options = entries.filter(({ kind }) => kind === 'option');
  const selectOf = ({ item }: Entry): string => keyOf((coverOf(item) ?? item).node);
  for (const ofSelect of Object.values(groupBy(options, selectOf))) {
    const [{ group }] = ofSelect;
    const isSkipped = ofSelect.length > MAX_OPTIONS;
    for (const entry of ofSelect) Object.assign(entry, { group, isSkipped });
  }
}

/** Gives the field just before an error the error's own priority, so that both are shown. */
function addFieldsOfErrors(entries: Entry[]): void {
  const nearAncestorsOf = ({ item }: Entry): PageNode[] =>
    ancestorsOf(item.node).slice(0, MAX_ERROR_DISTANCE);
  let field: Entry | undefined;
  for (const entry of entries) {
    if (entry.kind === 'field') field = entry;
    else if (field && (entry.kind === 'message' || entry.kind === 'suspect')) {
      const [box] = nearAncestorsOf(field);
      if (nearAncestorsOf(entry).includes(box))
        Object.assign(field, { kind: entry.kind, isSkipped: false });
      field = undefined;
    }
  }
}

/**
 * Finds runs of bare numbers, such as days, page numbers and line numbers. A single number between
 * texts is data, and is not included.
 */
function numeralsAmong(entries: Entry[]): Set<Entry> {
  const isBare = entries.map(
    ({ item, kind }) =>
      /^(text|link|button)$/.test(kind) && !/\p{L}/u.test(wordsOf(item) + (item.node.hint ?? '')),
  );
  return new Set(entries.filter((_, at) => isBare[at] && (isBare[at - 1] || isBare[at + 1])));
}

function byPriority(entries: Entry[]): Entry[] {
  const numerals = numeralsAmong(entries);
  for (const entry of numerals)
    if (entry.kind === 'text' && numerals.size > MAX_NUMERALS) entry.isSkipped = true;
  const isMinor = (entry: Entry): boolean => {
    const { node } = entry.item;
    const isHiddenFromAria = [node, ...ancestorsOf(node)].some(({ ariaHidden }) => ariaHidden);
    return isHiddenFromAria || numerals.has(entry) || (node.disabled === true && !node.value);
  };
  const isInView = ({ item: { node } }: Entry): boolean =>
    node.inView ?? node.parent?.inView ?? false;
  return sortBy(entries, [
    (entry) => Number(isMinor(entry)),
    ({ zone }) => ZONES.indexOf(zone),
    (entry) => Number(!isInView(entry)),
  ]);
}

/** The entries for the wanted items, by priority. */
export function entriesOf(wanted: Item[], nodes: PageNode[], options: EntryOptions): Entry[] {
  const kinds = kindsOf(wanted);
  const labels = labelsIn(nodes);
  const duplicates = duplicatesAmong([...kinds.keys()]);
  const entries = new Map<Item, Entry>();
  for (const [item, kind] of kinds) {
    const { node } = item;
    const label = isRow(item) || kind === 'field' ? undefined : labels.get(node);
    const entry: Entry = {
      item,
      kind,
      label,
      group: label ?? node,
      zone: zoneOf(item, options.opened),
      isSkipped: false,
    };
    entry.kind = kindInContext(entry, options);
    const isRepeat = options.known?.has(item) || (duplicates.has(item) && kind !== 'field');
    const isInFooter = ancestorsOf(node).some(({ role }) => role === 'contentinfo');
    const isFiller = isInFooter && /^(record|text|button|icon)$/.test(entry.kind);
    const isKept = /^(message|suspect|total|record)$/.test(entry.kind);
    // Screen-reader-only text usually describes a control. Live regions are reported in notes.
    entry.isSkipped = node.unseen === true || isFiller || (isRepeat && !isKept);
    entries.set(item, entry);
  }
  shortenLists(entries);
  groupOptions([...entries.values()]);
  addFieldsOfErrors([...entries.values()]);
  return byPriority([...entries.values()]);
}
