import { block, inline, lines, type Wording } from '../../../shared/text/text';
import type { Section } from '../../command/outcome';
import type { StockSection } from './shapes';

/** Stock leaves the other sections out of `--raw` and `--json`. */
const MACHINE_READABLE = ['Result', 'WebMCP tools', 'Snapshot'];
/** Entries in these sections are forced onto one line, since they include page text. */
const ONE_LINE_ENTRIES = ['Page', 'Modal state', 'Events', 'Paused'];
const STOCK_OWN_FIELDS = ['role', 'ref', 'cursor'];

export interface SectionReader {
  /** Stock's own words, which are never masked. */
  exempt: RegExp;
  filterText(text: string): string;
}

/** Returns a copy in which every string from the page is marked as outside text. */
function markOutsideText(value: unknown, mark: (text: string) => Wording): unknown {
  if (typeof value === 'string') return mark(value);
  if (Array.isArray(value)) return value.map((item) => markOutsideText(item, mark));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    STOCK_OWN_FIELDS.includes(name) ? field : markOutsideText(field, mark),
  ]);
  return Object.fromEntries(fields);
}

export function toSection(section: StockSection, reader: SectionReader): Section {
  const { title, content, codeframe: fence } = section;
  const key = MACHINE_READABLE.includes(title) ? (section.key ?? title.toLowerCase()) : undefined;
  const form = ONE_LINE_ENTRIES.includes(title) ? inline : block;
  const mark = (value: string): Wording =>
    form(reader.filterText(value), { exempt: reader.exempt, mayBeCut: true });
  if (!Array.isArray(content))
    return { title, key, body: lines([]), json: markOutsideText(content.json, mark) };

  const file = key === 'snapshot' && /^- \[Snapshot\]\((.+)\)$/.exec(content[0])?.[1];
  const json = file ? { file: mark(file) } : undefined;
  return { title, key, fence, body: lines(content.map(mark)), json };
}
