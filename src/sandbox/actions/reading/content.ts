/** Chooses what `read` prints. */

import { dropRightWhile } from 'es-toolkit';
import { withoutLookalikes } from '../../../shared/text/print';
import { own, text, word, type Wording } from '../../../shared/text/text';
import { Tab } from '../../browser/tabs/tab';
import { done, type Outcome } from '../../command/outcome';
import { shortUrl } from '../../command/urls';
import { BYTE_ORDER_MARK } from '../../session/wire';
import { joinTable } from '../../snapshot/joined-table';
import type { Look } from '../../snapshot/look';
import { mainOf, sectionOf } from '../../snapshot/sections';
import { openDialogIn } from '../../snapshot/summary';
import { keyOf, type PageNode } from '../../snapshot/tree';
import { pageIdOf } from '../approval';
import type { TabCall } from '../call';
import { idOf, type PageElement } from '../targets/element';
import { hasSeveralTexts, isMessage, isPlaceholder, offersMore } from './proof/row-kinds';
import { RowPrinter, sectionsOf } from './row-printer';
import { type FoundRows, partialNotes } from './row-sets';
import { printedOrSaved } from './saved-text';

const DOWNLOAD_TIMEOUT = { timeout: 10_000 };

export const UNSEEN_LEFT_OUT = text`Text that a person cannot see was left out.`;

/** For each tab, the saved files of its embedded PDFs, by URL. */
const savedPdfs = new WeakMap<Tab, Map<string, string>>();

interface Selection {
  nodes: PageNode[];
  /** The page has no main landmark, so menus and footers are skipped by their roles. */
  skipsChrome?: boolean;
  notes: Wording[];
}

function rootsIn({ shownNodes }: Look): PageNode[] {
  return shownNodes.filter(({ parent }) => !parent);
}

async function withJoinedTables(
  { tab, browser }: TabCall,
  look: Look,
  sets: FoundRows[],
): Promise<PageNode[]> {
  const tables: PageNode[] = [];
  for (const set of sets.filter(({ joined, hasPictureCells }) => joined ?? hasPictureCells)) {
    const drawn = await tab.looks.inspector.call(set.frame, 'drawnRows', {
      ...idOf(set),
      withPlaces: true,
    });
    const table = joinTable(look.shownNodes, set, drawn?.rows ?? [], browser.mask);
    if (table) tables.push(table);
  }
  return tables;
}

export async function wholePage(call: TabCall, sets: FoundRows[]): Promise<Selection> {
  const look = await call.tab.looks.look({ scope: { kind: 'whole' } });
  await withJoinedTables(call, look, sets);
  const main = call.request.flags.outline ? undefined : mainOf(look.shownNodes);
  const dialog = main && openDialogIn(look.shownNodes);
  const notes = dialog?.ref
    ? [text`A dialog is open. To read it, run: playwright-cli read ${own(dialog.ref)}`]
    : [];
  return main ? { nodes: [main], notes } : { nodes: rootsIn(look), skipsChrome: true, notes };
}

export async function onePart(
  call: TabCall,
  element: PageElement,
  sets: FoundRows[],
): Promise<Selection> {
  const { looks } = call.tab;
  const around = sets.find(({ id }) => id === element.id)?.joined?.around;
  const look = await looks.lookAt(
    around ? element.frame.locator(`aria-ref=${around}`) : element.locator,
  );
  const tables = await withJoinedTables(call, look, sets);
  const roots = around ? tables.slice(0, 1) : rootsIn(look);
  if (roots.length !== 1 || roots[0].role !== 'heading') return { nodes: roots, notes: [] };
  const { shownNodes } = await looks.look({ scope: { kind: 'whole' } });
  const heading = shownNodes.find((node) => keyOf(node) === keyOf(roots[0]));
  return { nodes: heading ? sectionOf(heading) : roots, notes: [] };
}

export async function asCsv(call: TabCall, table: FoundRows, save?: string): Promise<Outcome> {
  const drawn = await call.tab.looks.inspector.call(table.frame, 'drawnRows', idOf(table));
  const { head, body, foot } = sectionsOf(drawn?.rows ?? []);
  const printer = new RowPrinter('table', { isCsv: true }, call.browser.mask);
  const data = dropRightWhile(
    body.filter((row) => !isPlaceholder(row) || hasSeveralTexts(row)),
    isMessage,
  );
  const csv = withoutLookalikes(printer.textOf(head, [...data, ...foot]));
  const mayBeFile = save !== undefined || call.request.format !== 'json';
  const mark = /\P{ASCII}/u.test(csv) && mayBeFile ? BYTE_ORDER_MARK : '';
  const notes = [
    ...partialNotes(call, [table]),
    ...(body.some((row) => isPlaceholder(row) || offersMore(row))
      ? [
          text`More rows are still to come. For all of them, run: playwright-cli read ${own(table.ref)} --csv --all`,
        ]
      : []),
    ...printer.takeNotes(),
    ...(drawn?.hasUnseenText ? [UNSEEN_LEFT_OUT] : []),
  ];
  const file = { content: mark + csv, extension: 'csv', rowCount: data.length };
  return { ...done(printedOrSaved(call, save, file)), notes };
}

/** Saves each embedded PDF once, and resolves to a note for each. */
export async function embeddedPdfNotes(
  { tab, browser }: TabCall,
  nodes: PageNode[],
): Promise<Wording[]> {
  const saved = savedPdfs.get(tab) ?? new Map<string, string>();
  savedPdfs.set(tab, saved);
  const notes: Wording[] = [];
  for (const frame of new Set(
    nodes.filter(({ unreadable }) => unreadable).map((node) => tab.looks.frameOf(node)),
  )) {
    for (const address of (await tab.looks.inspector.call(frame, 'embeddedPdfs')).slice(0, 5)) {
      const key = `${pageIdOf(tab)} ${address}`;
      if (!saved.has(key)) {
        const starting = tab.page.waitForEvent('download', DOWNLOAD_TIMEOUT).catch(() => undefined);
        await tab.looks.inspector.call(frame, 'download', address);
        const download = await starting;
        const file = download && (await browser.downloads.fileOf(download));
        if (file) saved.set(key, file);
      }
      const file = saved.get(key);
      notes.push(
        file
          ? text`The page embeds a PDF, which was saved. For its text, run: playwright-cli read ${word(file)}`
          : text`The page embeds a PDF, which could not be fetched: ${shortUrl(address)}`,
      );
    }
  }
  return notes;
}
