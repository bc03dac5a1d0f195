import { splitLine } from './tree';

const MASK = '********';
const fold = (text: string): string =>
  text
    .replace(/[\u200b\u00ad]/g, '')
    .trim()
    .replace(/\s+/g, ' ');

export function hasFilledField(snapshot: unknown): boolean {
  return typeof snapshot !== 'string' || /^ *- '?textbox.*:/m.test(snapshot);
}

/** Masks a text box whose value is one of `passwords`, and that value in the names of the cells and labels around it. */
export function maskYaml(snapshot: string, passwords: string[]): string {
  const values = passwords.map(fold).filter(Boolean);
  if (!values.length) return snapshot;
  const spellings = values.flatMap((value) => [value, JSON.stringify(value)]);
  const rows = snapshot.split('\n');
  const path: number[] = [];
  rows.forEach((row, index) => {
    const indent = row.indexOf('- ');
    path.splice(indent / 2, Infinity, index);
    const inField =
      /^ *- '?textbox/.test(row) ||
      (/^ *- text:/.test(row) && /^ *- '?textbox/.test(rows[path.at(-2) ?? -1] ?? ''));
    const value = inField ? splitLine(row.slice(indent + 2)).value : '';
    if (!spellings.includes(value)) return;
    rows[index] = row.slice(0, -value.length) + MASK;
    const escaped = JSON.stringify(values[Math.floor(spellings.indexOf(value) / 2)]).slice(1, -1);
    for (const above of path.slice(0, -1)) {
      rows[above] = rows[above].replace(/"(?:[^"\\]|\\.)*"/, (name) =>
        /^ *- '?textbox/.test(rows[above])
          ? name
          : name.replaceAll(escaped, MASK).replaceAll(escaped.replaceAll("'", "''"), MASK),
      );
    }
  });
  return rows.join('\n');
}

interface JsonNode {
  role?: string;
  name?: string;
  text?: string;
  children?: (JsonNode | string)[];
}

/** The same, in place, for the JSON form. Returns the values that it found below `nodes`. */
export function maskJson(nodes: (JsonNode | string)[], passwords: string[]): string[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return [];
    const found = maskJson(node.children ?? [], passwords);
    for (const value of found) node.name &&= node.name.replaceAll(value, MASK);
    if (node.role !== 'textbox' || !node.text || !passwords.map(fold).includes(node.text))
      return found;
    const value = node.text;
    node.text = MASK;
    return [...found, value];
  });
}
