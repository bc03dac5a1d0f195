/** The inspector's methods for reading rows and files. */

import { isRightToLeft } from '../../perception/geometry';
import { duringBuild } from '../../playwright/shadowing';
import type { RowActing } from '../../protocol/rows';
import { DocumentInspector } from '../document-inspector';
import { editorAround } from '../fields/editor-around';
import { drawnRowsOf, positionOf } from './drawn-rows';
import { factsOfRowSet } from './facts';
import { revealBottomOf, scrollDownTo, topOf } from './panes';
import { rowSetAt, rowSetsIn } from './row-set';
import { looksDisabled, surroundingsOf } from './surroundings';

function embeddedPdfs(): string[] {
  const addressOf = (element: Element): string =>
    (element as HTMLEmbedElement).src || (element as HTMLObjectElement).data;
  const isPdf = (element: Element): boolean =>
    element.matches('[type="application/pdf" i]') ||
    /\.pdf([?#]|$)|^data:application\/pdf/i.test(addressOf(element));
  return [...document.querySelectorAll('embed[src], object[data]')]
    .filter(isPdf)
    .map(addressOf)
    .filter((address) => /^(https?|blob|data):/.test(address));
}

/** A link's `download` is ignored across origins, so a hidden iframe fetches such a PDF instead. */
function download(address: string): void {
  if (!address.startsWith('http') || new URL(address).origin === location.origin)
    return Object.assign(document.createElement('a'), { href: address, download: '' }).click();
  const frame = Object.assign(document.createElement('iframe'), { src: address, hidden: true });
  document.body.append(frame);
  setTimeout(() => frame.remove(), 30_000);
}

export function actingOnRows(page: DocumentInspector): RowActing {
  const use = page.use.bind(page);
  return {
    rowSets({ within, likeness }) {
      const root = within ? use(within, (element) => element) : document.body;
      if (!root) return [];
      return duringBuild(() =>
        rowSetsIn(editorAround(root) ?? root, likeness).map((set) => factsOfRowSet(set, page)),
      );
    },
    drawnRows: (request) =>
      use(request, (anchor) => duringBuild(() => drawnRowsOf(rowSetAt(anchor), request, page))),
    scrollRows: async (request) =>
      use(request, async (anchor) => {
        const { pane, across, position } = positionOf(rowSetAt(anchor));
        const { top, start, pageTop } = request.to;
        across?.scrollTo({ left: isRightToLeft(across) ? -start : start, behavior: 'instant' });
        if (top !== position.top) await scrollDownTo(pane, top);
        if (pageTop === undefined) revealBottomOf(pane);
        else scrollTo({ top: pageTop, behavior: 'instant' });
        return { top: topOf(pane), start: Math.abs(across?.scrollLeft ?? 0) };
      }),
    surroundings: (set) =>
      use(set, (anchor) => duringBuild(() => surroundingsOf(rowSetAt(anchor), page))),
    isSwitchedOff: (control) => use(control, looksDisabled),
    embeddedPdfs,
    download,
  };
}
