/** Describes a set of rows for the daemon. */

import { closest, selfAndDescendants, textContentOf } from '../../perception/flat-tree';
import { cellsOfRow, isHeadingRow } from '../../perception/table-parts';
import type { RowSetFacts } from '../../protocol/rows';
import { fold } from '../../protocol/words';
import { DocumentInspector } from '../document-inspector';
import { refTo } from '../fields/facts';
import { leavesRoomForColumns } from './gaps';
import { likenessOfList, weightOf } from './lists';
import { bodyRowsOf, lacksRows, type RowSet, sampleCellsOf } from './row-set';
import { hasOnlyIcon } from './icons';
import { isPressable } from './page-numbers';
import { isFolded } from './row-signs';
import { titleOf } from './surroundings';

const MAX_SAMPLED_ROWS = 200;
const NAVIGATION = 'nav, aside, [role=navigation], [role=complementary], [role=toolbar]';

function isBarOfControls(rows: Element[]): boolean {
  return rows.length === 1 && [...selfAndDescendants(rows[0])].some(isPressable);
}

export function factsOfRowSet(set: RowSet, page: DocumentInspector): RowSetFacts {
  const { kind, anchor, parts, around } = set;
  const { refs, builder } = page;
  const rows = parts.flatMap((part) => part.rows.slice(0, 20));
  const sample = bodyRowsOf(set).slice(0, MAX_SAMPLED_ROWS);
  const heading = kind === 'table' ? rows.find(isHeadingRow) : undefined;
  const wordsOf = (row: Element): string =>
    cellsOfRow(row)
      .map((cell) => fold(textContentOf(cell)))
      .join(' | ');
  const ids = parts.flatMap((part) => [part.element, ...part.rows]);
  return {
    ...refTo(anchor, page),
    role: kind === 'list' ? 'list' : builder.roleOf(anchor),
    name: builder.nameOf(anchor),
    kind,
    likeness:
      kind === 'list'
        ? likenessOfList(anchor)
        : `${kind} ${heading ? cellsOfRow(heading).length : ''}`,
    title: titleOf(set, page),
    preview: kind === 'table' ? wordsOf(heading ?? rows[0] ?? anchor) : '',
    weight: weightOf(bodyRowsOf(set)),
    lacksRows: lacksRows(set),
    lacksColumns: leavesRoomForColumns(sampleCellsOf(set), Number(anchor.ariaColCount)),
    hasHeadings: heading !== undefined,
    isNavigation:
      closest(anchor, NAVIGATION) !== undefined ||
      (kind === 'table' && !heading && isBarOfControls(rows)),
    hasFoldedRows: kind === 'table' && sample.some(isFolded),
    hasPictureCells: kind === 'table' && sample.flatMap(cellsOfRow).some(hasOnlyIcon),
    joined:
      parts.length > 1 || (kind === 'table' && heading && heading !== rows[0])
        ? { ids: ids.map((element) => refs.idOf(element)), around: refs.refOf(around) }
        : undefined,
  };
}
