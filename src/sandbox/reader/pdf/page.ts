import { difference, groupBy, sortBy } from 'es-toolkit';
import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PdfPage } from '../../session/reader-protocol';
import { type Annotation, commentsOf, fieldValues } from './annotations';
import { type Block, blocksOf } from './blocks';
import { UNREADABLE } from './characters';
import { drawingOf, type Glyph } from './drawing';
import { alignedText, plainText } from './layout';
import { linesOf, phrasesOf } from './lines';
import { partsOf } from './prose-columns';
import { rulesOf } from './rules';
import type { TableList } from './table-list';
import { overlapsLineAbove } from './table-rows';
import { watermarksIn } from './watermarks';
import { withUnreadableMarked, wordsOf } from './words';

function isOnPage({ start, end, size }: Glyph, [left, bottom, right, top]: number[]): boolean {
  const isInside = ([x, y]: number[]): boolean =>
    left <= x && x <= right && bottom <= y && y <= top;
  return size > 0 && (isInside(start) || isInside(end));
}

/** Returns rows only for a table whose columns are certain. Otherwise returns aligned text. */
function contentOf(
  { lines, isTabular }: Block,
  tables: TableList,
  page: number,
): string | string[][] {
  if (!isTabular) return lines.some(overlapsLineAbove) ? alignedText(lines) : plainText(lines);
  const table = tables.add(lines, page);
  return table?.headings && !table.doubt ? [table.headings, ...table.rows] : alignedText(lines);
}

export async function readPage(page: PDFPageProxy, tables: TableList): Promise<PdfPage> {
  const drawing = await drawingOf(page);
  const annotations: Annotation[] = await page.getAnnotations();
  const glyphs = withUnreadableMarked(drawing.glyphs.filter((glyph) => isOnPage(glyph, page.view)));
  const readable = glyphs.filter(({ text }) => text !== UNREADABLE);
  const shown = readable.some(({ text }) => text.trim()) ? glyphs : [];

  // Read the page at the angle of most of its text. Watermarks and rotated notes go at the end.
  const byAngle = Object.values(groupBy(shown, ({ angle }) => angle));
  const [main = [], ...others] = sortBy(byAngle, [({ length }) => -length]);
  const angle = main[0]?.angle ?? page.rotate;
  const allWords = wordsOf(main, angle);
  const watermarks = watermarksIn(allWords);
  const words = difference(allWords, watermarks);
  const rules = rulesOf(drawing.shapes, angle);
  const phrases = phrasesOf([...words, ...fieldValues(annotations, words, angle)], rules);
  const blocks = partsOf(phrases, rules).flatMap(blocksOf);
  const extraTexts = [watermarks, ...others.map((group) => wordsOf(group, group[0].angle))].map(
    (group) => plainText(linesOf(phrasesOf(group, []), [])),
  );
  return {
    blocks: [
      ...blocks.map((block) => contentOf(block, tables, page.pageNumber)),
      ...extraTexts,
    ].filter((block) => block.length),
    comments: commentsOf(annotations),
    hasUnreadableText: drawing.hasBrokenFont || readable.length < glyphs.length,
  };
}
