/** The inspector's methods for records. */

import { closest, isWithin, queryAll, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf, elementAtPoint, isInViewport, middleOfBox } from '../../perception/geometry';
import { Table } from '../../perception/table';
import { TABLE } from '../../perception/table-markup';
import { cellsOfRow } from '../../perception/table-parts';
import { duringBuild } from '../../playwright/shadowing';
import type { DrawnRecords, ListFacts, RecordActing } from '../../protocol/records';
import { DocumentInspector } from '../document-inspector';
import { refTo } from '../fields/facts';
import { positionOf } from '../rows/drawn-rows';
import { factsOfRowSet } from '../rows/facts';
import { viewOf } from '../rows/panes';
import { rowSetAt } from '../rows/row-set';
import { isSkeleton } from '../rows/row-signs';
import { listOfCards } from './cards';
import { type Cards, cardsAt, cardsIn } from './find-cards';
import { namedCells } from './named-cells';
import type { PageList } from './record-list';
import { listOfTable, tablesIn } from './tables';

const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]';

/** The last dialog that is not covered at its centre. */
function topDialog(): Element | undefined {
  return queryAll(document.body, DIALOG).findLast((dialog) => {
    const box = boxOf(dialog);
    const topmost = box.height && isInViewport(box) && elementAtPoint(middleOfBox(box));
    return topmost && isWithin(topmost, dialog);
  });
}

/** A row of a CSS grid may have no box of its own. */
function topOfRow(row: Element): number {
  return boxOf(boxOf(row).height ? row : (cellsOfRow(row)[0] ?? row)).top;
}

function reveal(element: Element): boolean {
  const before = boxOf(element);
  (element as Element & { scrollIntoViewIfNeeded(): void }).scrollIntoViewIfNeeded();
  const after = boxOf(element);
  return before.x !== after.x || before.y !== after.y;
}

export function actingOnRecords(page: DocumentInspector): RecordActing {
  const { refs, builder } = page;
  const use = page.use.bind(page);
  /** Caches each list's kind from the last search, since it depends on the surrounding elements. */
  const kinds = new WeakMap<Element, Cards['kind']>();

  function listAt(anchor: Element): PageList | undefined {
    if (anchor.matches(TABLE)) return listOfTable(new Table(anchor), builder);
    const cards = cardsAt(anchor, builder);
    return cards && listOfCards({ ...cards, kind: kinds.get(anchor) ?? cards.kind }, builder);
  }

  function factsOf(
    { anchor, kind }: Pick<PageList, 'anchor' | 'kind'>,
    dialog?: Element,
  ): ListFacts {
    kinds.set(anchor, kind);
    const set = factsOfRowSet(rowSetAt(anchor), page);
    const { role, name, title, lacksRows, lacksColumns } = set;
    return {
      ...refTo(anchor, page),
      role,
      name,
      title,
      kind,
      isTable: anchor.matches(TABLE),
      isCovered: dialog !== undefined && !isWithin(anchor, dialog),
      virtual: kind !== 'single' && (lacksRows || lacksColumns) ? set : undefined,
    };
  }

  function listsIn(root: Element): ListFacts[] {
    const tables = tablesIn(root);
    const parts = new Set(tables.flatMap((table) => table.parts.map(({ element }) => element)));
    const cards = cardsIn(root, builder, (box) => parts.has(box) || box.matches(TABLE));
    const dialog = topDialog();
    const lists = [...tables.map((table) => listOfTable(table, builder)), ...cards];
    return lists.map((list) => factsOf(list, dialog));
  }

  function drawnIn({ anchor, headings, rows }: PageList): DrawnRecords {
    const { pane, position } = positionOf(rowSetAt(anchor));
    const origin = viewOf(pane).top - position.top;
    return {
      headings,
      rows: rows.map(({ elements: [element], isData, index, texts: textsOf }) => {
        const texts = textsOf();
        const isBlank = !texts.some(Boolean);
        return {
          id: refs.idOf(element),
          texts,
          isData,
          index,
          isSkeleton: element.ariaBusy === 'true' || (isBlank && isSkeleton(element)) || undefined,
          top: topOfRow(element) - origin,
        };
      }),
    };
  }

  /** The anchors of the lists that may contain an element, the innermost first. */
  function anchorsAround(element: Element): Element[] {
    const table = closest(element, TABLE);
    if (table) return [table];
    const anchors = new Set(listsIn(document.body).map(({ id }) => refs.elementWithId(id)));
    const around = [...selfAndAncestors(element)].filter((box) => anchors.has(box));
    // Add every table, since a table's body may be a separate element with no roles.
    return [...around, ...tablesIn(document.body).map(({ anchor }) => anchor)];
  }

  function recordAround(element: Element): ReturnType<RecordActing['recordAround']> {
    const around = new Set(selfAndAncestors(element));
    const containsElement = (box?: Element): boolean => box !== undefined && around.has(box);
    for (const anchor of anchorsAround(element)) {
      const list = listAt(anchor);
      const row = list?.rows.find(({ elements }) => elements.some(containsElement));
      if (!list || !row) continue;
      const column = row.cells().findIndex(containsElement);
      return {
        list: factsOf(list, topDialog()),
        rowId: refs.idOf(row.elements[0]),
        column: column < 0 ? undefined : column,
      };
    }
    return undefined;
  }

  return {
    recordLists({ within }) {
      const root = within ? use(within, (element) => element) : document.body;
      return root ? duringBuild(() => listsIn(root)) : [];
    },
    drawnRecords: (given) =>
      use(given, (anchor) =>
        duringBuild(() => {
          const list = listAt(anchor);
          return list && drawnIn(list);
        }),
      ),
    partsOfRecord({ list, rowId, column }) {
      const first = refs.elementWithId(rowId);
      const rows = use(list, (anchor) => duringBuild(() => listAt(anchor)))?.rows;
      const row = rows?.find(({ elements }) => elements[0] === first);
      if (!row) return undefined;
      const cell = column === undefined ? undefined : row.cells()[column];
      if (cell) namedCells.add(cell);
      const elements = column === undefined ? row.elements : [cell ?? []].flat();
      return {
        elements: elements.map((element) => page.identify(element)),
        excludedIds: row.excluded().map((element) => refs.idOf(element)),
      };
    },
    recordAround: (given) => use(given, (element) => duringBuild(() => recordAround(element))),
    reveal: (given) => use(given, reveal) ?? false,
  };
}
