import { isEqual } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import { joined, quoted, text, Wording } from '../../../../shared/text/text';
import type { Option } from '../../../in-page/protocol/fields';
import { fold } from '../../../in-page/protocol/words';
import { plainDigits } from './digits';
import { momentsIn } from './moments';

const MAX_LISTED = 20;
const SEPARATOR = /\s*[,，、;；\n]\s*/g;

export type MatchBy = 'label' | 'value or label';

function listed(words: string[]): Wording {
  const shown = words.slice(0, MAX_LISTED).map((each) => quoted(each, { maxChars: 80 }));
  if (words.length > MAX_LISTED) shown.push(text`…`);
  return shown.length ? joined(shown, ', ') : text`none shown`;
}

export function noOption(wanted: string, options: Pick<Option, 'label'>[]): Wording {
  return text`No option ${quoted(wanted)}. Options: ${listed([...new Set(options.map(({ label }) => label))])}.`;
}

function plain(words: string): string {
  return plainDigits(words)
    .replace(/\p{Cf}/gu, '')
    .replace(/\s*([^\p{sc=Latin}\d\s])\s*/gu, '$1')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Ignores case, full-width forms, and spaces around punctuation and Chinese characters. */
export function areSameWords(one: string, other: string): boolean {
  return plain(one) === plain(other);
}

/** Drops the address from `Maria Lopez <maria@example.com>`. */
function withoutAddress(label: string): string {
  return label.replace(/\s*<[^<>]+>$/, '');
}

/** Drops the code from `[P1] Green tea`. */
export function withoutCode(label: string): string {
  return label.replace(/^(\[[^\]]+\]|【[^】]+】)\s*(?=\S)/, '');
}

/** Whether an option offers to create a record from the typed text, as `[New] Quay Books` does. */
function offersToCreate(label: string, wanted: string): boolean {
  const rest = plain(label).replace(plain(wanted), ' ');
  return /\b(create|add (new|as))\b|^\P{L}*(add|new)\P{L}*$|(新建|新增|创建|添加)(?![路街区村人于时])/u.test(
    rest,
  );
}

/** Keeps `5` from matching an option labelled 4 whose hidden value is 5. */
function isOtherNumber(label: string, wanted: string): boolean {
  return /^\d+$/.test(label) && /^\d+$/.test(wanted) && Number(label) !== Number(wanted);
}

/**
 * A visible label wins over a hidden value, and part of a line never matches. Throws if the match
 * is disabled or ambiguous.
 */
export function chooseOption<Offered extends Option & { lines?: string[] }>(
  options: Offered[],
  wanted: string,
  matchBy: MatchBy,
): Offered | undefined {
  const moments = momentsIn(wanted);
  const matchers: ((option: Offered) => boolean)[] = [
    ({ label }) => label === fold(wanted),
    ({ label }) => areSameWords(label, wanted),
    ({ label, value }) =>
      matchBy !== 'label' &&
      value === wanted &&
      !offersToCreate(label, wanted) &&
      !isOtherNumber(label, wanted),
    ({ label, lines = [] }) =>
      [withoutAddress(label), ...lines].some((line) => areSameWords(line, wanted)) &&
      !offersToCreate(label, wanted),
    ({ label }) => areSameWords(withoutCode(label), wanted) && !offersToCreate(label, wanted),
    ({ label }) => moments !== undefined && isEqual(momentsIn(label), moments),
  ];
  const matches = matchers.map((fits) => options.filter(fits)).find(({ length }) => length) ?? [];
  const usable = matches.filter(({ isDisabled }) => !isDisabled);
  if (matches.length && !usable.length)
    throw new AgentError(text`The option ${quoted(wanted)} is disabled.`);
  const values = [...new Set(usable.map(({ value }) => value))];
  if (values.length > 1)
    throw new AgentError(
      text`${values.length} options have the label ${quoted(wanted)}. Give one of their values: ${listed(values)}`,
    );
  return usable[0];
}

/** Splits a list of choices. A separator inside one of the `known` labels does not split. */
export function splitChoices(list: string, known: string[]): string[] {
  const ends = [...list.matchAll(SEPARATOR)].map(({ index, 0: separator }) => ({
    end: index,
    next: index + separator.length,
  }));
  ends.push({ end: list.length, next: list.length + 1 });
  const knownPlain = new Set(known.map(plain));
  const choices: string[] = [];
  for (let start = 0; start <= list.length;) {
    const later = ends.filter(({ end }) => end >= start).slice(0, MAX_LISTED);
    const { end, next } =
      later.findLast((each) => knownPlain.has(plain(list.slice(start, each.end)))) ?? later[0];
    choices.push(list.slice(start, end).trim());
    start = next;
  }
  return choices.filter(Boolean);
}

/** Splits a path such as `浙江/杭州/西湖`. */
export function splitPath(path: string): string[] {
  return path
    .split(/[/／>›→]/)
    .map((step) => step.trim())
    .filter(Boolean);
}
