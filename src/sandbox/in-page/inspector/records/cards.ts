/** Cards and groups of fields as records. Their columns are their fields' labels. */

import { childElementsOf, closest, isWithin, query } from '../../perception/flat-tree';
import { seenTextsIn } from '../../perception/seen-text';
import type { Table } from '../../perception/table';
import { cellsOfRow } from '../../perception/table-parts';
import { wordsIn } from '../../perception/text';
import type { TreeBuilder } from '../../playwright/tree-builder';
import { fold } from '../../protocol/words';
import { DECLARED } from '../fields/controls';
import { fieldsAndGroupsIn } from '../fields/find-field';
import { labelOfField } from '../fields/labels';
import { shownValueOf } from '../fields/values';
import type { PageField } from '../fields/widget';
import { CellReader } from '../rows/cell-text';
import { type Cards, cardsIn, MAX_CARD_FIELDS } from './find-cards';
import type { PageList, PageRecord } from './record-list';
import { tablesIn } from './tables';

interface Labelled {
  field: PageField;
  label: string;
}

/** A table with no headings or only one row may just be the card's layout. */
function listsRecords({ rows }: Table): boolean {
  const body = rows.filter(({ section }) => section === 'body');
  return rows[0].section === 'head' && body.length > 1;
}

function innerRecordsOf(item: Element, { kind }: Cards, builder: TreeBuilder): Element[] {
  if (kind !== 'outer') return [];
  const lists = cardsIn(item, builder).filter((inner) => /^(data|outer)$/.test(inner.kind));
  const tables = tablesIn(item).filter(listsRecords);
  return [...lists.flatMap(({ items }) => items), ...tables.map(({ anchor }) => anchor)];
}

/** Each text node, and the full text of each element that mixes text with child elements. */
function textsIn(item: Element, excluded: Element[]): string[] {
  const seen = seenTextsIn(item).filter(
    ({ holder }) =>
      !closest(holder, 'button, [role=button]') && !excluded.some((box) => isWithin(holder, box)),
  );
  const withMarkup = new Set(
    seen.map(({ holder }) => holder).filter((holder) => childElementsOf(holder).length),
  );
  return [...new Set([...seen.map(({ words }) => words), ...[...withMarkup].map(wordsIn)])];
}

function labelledFieldsIn(item: Element, excluded: Element[], builder: TreeBuilder): Labelled[] {
  const fields = query(item, DECLARED) ? fieldsAndGroupsIn(item, MAX_CARD_FIELDS) : [];
  return fields
    .filter(({ root }) => !excluded.some((box) => isWithin(root, box)))
    .map((field) => {
      const { words, holder } = labelOfField(field, builder);
      const own = !holder || isWithin(holder, item) ? words : '';
      return { field, label: own || (field.control.getAttribute('placeholder') ?? '') };
    });
}

/** Strips the row number from labels such as "Qty 1" and "Qty 2". */
function withoutRowNumbers(rows: Labelled[][]): Labelled[][] {
  const isNumbered = (label: string, at: number): boolean =>
    label.match(/\d+/g)?.includes(String(at + 1)) === true &&
    rows.filter((row) => row.some((each) => each.label === label)).length === 1;
  if (rows.length < 2) return rows;
  return rows.map((row, at) =>
    row.map(({ field, label }) => ({
      field,
      label: isNumbered(label, at) ? fold(label.replace(String(at + 1), '')) : label,
    })),
  );
}

/** Often only the first group shows the labels. */
function withLabelsOfFirst(rows: Labelled[][]): Labelled[][] {
  const [first] = rows;
  return rows.map((row) =>
    row.map(({ field, label }, at) => ({
      field,
      label: label || (row.length === first.length ? first[at].label : ''),
    })),
  );
}

/** The row's field under each label. A label that occurs twice in a row is two columns. */
function underLabels(labels: string[], row: Labelled[]): (PageField | undefined)[] {
  const byLabel = Map.groupBy(row, ({ label }) => label);
  return labels.map((label) => byLabel.get(label)?.shift()?.field);
}

function labelsOf(rows: Labelled[][]): string[] {
  const labels: string[] = [];
  for (const row of rows) {
    const placed = new Set(underLabels(labels, row));
    labels.push(...row.filter(({ field }) => !placed.has(field)).map(({ label }) => label));
  }
  return labels;
}

function listUnderHeading(cards: Cards, heading: Element, builder: TreeBuilder): PageList {
  const headings = cellsOfRow(heading).map((cell) => [wordsIn(cell)]);
  const reader = new CellReader(builder);
  const rows = cards.items.map((item): PageRecord => {
    const cells = cellsOfRow(item);
    const isData = cells.length === headings.length;
    return {
      elements: [item],
      isData,
      cells: () => (isData ? cells : []),
      texts: () => cells.map((cell) => reader.textOf(cell, {}, false) ?? ''),
      excluded: () => [],
    };
  });
  return { ...cards, headings, rows };
}

export function listOfCards(cards: Cards, builder: TreeBuilder): PageList {
  const { items, heading } = cards;
  if (heading) return listUnderHeading(cards, heading, builder);
  const excluded = items.map((item) => innerRecordsOf(item, cards, builder));
  const found = items.map((item, at) => labelledFieldsIn(item, excluded[at], builder));
  const labelled = withLabelsOfFirst(withoutRowNumbers(found));
  const labels = labelsOf(labelled);
  const rows = items.map((item, at): PageRecord => {
    const fields = underLabels(labels, labelled[at]);
    const valueOf = (field?: PageField): string => (field ? shownValueOf(field, builder) : '');
    return {
      elements: [item],
      isData: true,
      cells: () => fields.map((field) => field?.root),
      texts: () => [...fields.map(valueOf), ...textsIn(item, excluded[at])],
      excluded: () => excluded[at],
    };
  });
  return { ...cards, headings: labels.map((label) => [label]), rows };
}
