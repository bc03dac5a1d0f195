import { REMEDIES } from './error-codes';
import { NO_MASK, type Mask } from '../secrets/mask';
import { shellWord } from './shell-word';
import type { OutsideText, Wording } from './text';

export interface PrintOptions {
  mask: Mask;
  /** Leaves blocks of data unchanged, for output that a program will read. */
  exact?: boolean;
}

/** Line breaks and terminal control characters. */
const CONTROL = /[\p{Cc}\u2028\u2029]/gu;
/** Line starts that a page must not imitate: error codes, the shell's status and the journal. */
const VERDICT_STARTS = [
  `(?:- )?\\[(?:${Object.keys(REMEDIES).join('|')})\\]`,
  'Exit code ',
  'Command timed out',
  '::playwright',
];
const OUR_HEADING =
  '### (?:Result|Error|Notes|Changes|Page|Page content|Snapshot|Events|Modal state|Ran Playwright code)\\b';
const startOfAny = (starts: string[]): RegExp => new RegExp(`^(?=${starts.join('|')})`, 'gm');
const LIKE_OUR_LINE = startOfAny(['### ', '```', ...VERDICT_STARTS]);
const LIKE_OUR_LINE_IN_DOCUMENT = startOfAny([OUR_HEADING, ...VERDICT_STARTS]);
const NAMED_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\t' };

function escapeControls(value: string): string {
  return value.replace(CONTROL, (character) => {
    const code = character.charCodeAt(0).toString(16).padStart(4, '0');
    return NAMED_ESCAPES[character] ?? `\\u${code}`;
  });
}

/** Quotes a shell word, using bash's `$'…'` if needed to keep it on one line. */
function oneLineWord(value: string): string {
  if (escapeControls(value) === value) return shellWord(value);
  return `$'${escapeControls(value.replace(/['\\]/g, '\\$&'))}'`;
}

export function clip(value: string, maxChars = Infinity): string {
  if (value.length <= maxChars) return value;
  const start = value.slice(0, maxChars).replace(/[\ud800-\udbff]$/, '');
  return `${start}…`;
}

/** Masks first, since a secret might not be recognised after truncating or quoting. */
function printOutside(part: OutsideText, { mask, exact }: PrintOptions): string {
  const value = clip(mask(part.value, part), part.maxChars);
  switch (part.form) {
    case 'inline':
      return escapeControls(value);
    case 'quoted':
      return escapeControls(JSON.stringify(value));
    case 'word':
      return oneLineWord(value);
    case 'indented':
      return value.replace(/([\n\r\u2028\u2029])(?=\S)/g, '$1  ').replace(LIKE_OUR_LINE, '  ');
    case 'block':
      return exact ? value : value.replace(LIKE_OUR_LINE, '  ');
  }
}

/** Indents lines that imitate ours, in already masked Markdown. Keeps its headings and fences. */
export function withoutLookalikes(document: string): string {
  return document.replace(LIKE_OUR_LINE_IN_DOCUMENT, '  ');
}

/** The one place where outside text is masked, shortened and quoted. */
export function print({ parts }: Wording, options: PrintOptions = { mask: NO_MASK }): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : printOutside(part, options)))
    .join('');
}
