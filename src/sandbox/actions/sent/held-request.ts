/** Formats a request, or a group of similar ones, for a card. Secrets and passwords are masked. */
import { sumBy } from 'es-toolkit';
import type { HeldRequest } from '../../../shared/protocol/questions';
import type { Browser } from '../../browser/browser';
import type { Body, BodyField } from '../../browser/network/body-fields';
import { shownText, shownValue } from '../../browser/network/shown-request';
import type { WaitingWrite } from '../../browser/network/write-guard';
import { MAX_BODY_MB, MULTIPART } from '../../command/request-body';
import { fold, isToken, mostInformativeFirst, withNumbersJoined } from './folding';
import { type ComparedWrite, differencesAmong } from './like-writes';

const MAX_VALUE_CHARS = 300;
const MAX_URL_CHARS = 600;
const MIN_CELL_CHARS = 30;
/** The JSON punctuation around a field's name and value. */
const CHARS_AROUND_FIELD = 8;

/** The names of query parameters start with `?`. */
export interface ParsedWrite extends ComparedWrite, Body {
  waiting: WaitingWrite;
}

export interface DisplayOptions {
  browser: Browser;
  maxChars: number;
  /** The card already shows these fields next to their labels. */
  shownAbove: Set<BodyField>;
  /** These contain something that the agent typed, or have the name of a secret's field. */
  typed: Map<BodyField, 'text' | 'secret'>;
  /** Masks a field that contains typed text, and cuts it only at the card's own limit. */
  showTyped(field: BodyField, isSecret: boolean): string;
}

function isForm({ waiting }: ParsedWrite): boolean {
  return waiting.navigation !== undefined;
}

/** Whether part of the body is unavailable. A multipart form is exempt, since its fields name its files. */
function hasUnseenPart({ waiting: { body, headers }, fields }: ParsedWrite): boolean {
  const isListed = MULTIPART.test(headers['content-type'] ?? '') && fields.every(([name]) => name);
  return !body && !(isListed && fields.length > 0);
}

function valueOf(field: BodyField, maxChars: number, options: DisplayOptions): string {
  const typed = options.typed.get(field);
  return typed
    ? options.showTyped(field, typed === 'secret')
    : shownValue(options.browser, field, maxChars);
}

/** Returns as many fields as fit, in their original order. */
function listFields(fields: BodyField[], maxChars: number, options: DisplayOptions): BodyField[] {
  const maxValueChars = fields.length === 1 ? maxChars / 2 : MAX_VALUE_CHARS;
  const shown = new Map<BodyField, BodyField>();
  let room = maxChars;
  const typed = fields.filter((field) => options.typed.has(field));
  for (const field of new Set([...typed, ...mostInformativeFirst(fields)])) {
    const name = shownText(options.browser, field[0], MAX_VALUE_CHARS);
    const value = valueOf(field, maxValueChars, options);
    if (!options.typed.has(field)) room -= name.length + value.length + CHARS_AROUND_FIELD;
    if (room < 0) break;
    shown.set(field, [name, value]);
  }
  return fields.filter((field) => shown.has(field)).map((field) => shown.get(field) as BodyField);
}

/** A table of the fields in which similar writes differ, with one row for each write. */
function tableOf(
  writes: ParsedWrite[],
  indexes: number[],
  pathsDiffer: boolean,
  options: DisplayOptions,
): { columns: string[]; rows: string[][]; moreColumns: number } {
  const { browser, maxChars } = options;
  const charsPerRow = maxChars / 2 / writes.length;
  const listed = indexes.slice(0, Math.max(1, Math.floor(charsPerRow / MIN_CELL_CHARS)));
  const cellChars = Math.min(MAX_VALUE_CHARS, Math.floor(charsPerRow / listed.length));
  const names = listed.map((index) => shownText(browser, writes[0].fields[index][0], cellChars));
  return {
    columns: pathsDiffer ? ['/', ...names] : names,
    rows: writes.map(({ url, fields }) => [
      ...(pathsDiffer ? [shownText(browser, new URL(url).pathname, MAX_VALUE_CHARS)] : []),
      ...listed.map((index) => valueOf(fields[index], cellChars, options)),
    ]),
    moreColumns: indexes.length - listed.length,
  };
}

/** The writes must have the same shape. Their shared fields are taken from the last one. */
export function heldRequestOf(
  writes: ParsedWrite[],
  options: DisplayOptions,
): { request: HeldRequest; rows: string[][] } {
  const { browser, shownAbove } = options;
  const last = writes[writes.length - 1];
  const { path, pathsDiffer, fields: indexes } = differencesAmong(writes);
  const isAlwaysToken = (index: number): boolean =>
    writes.every((write) => isToken(write.fields[index], isForm(write)));
  const differing = indexes.filter((index) => !isAlwaysToken(index));
  const { rows, ...table } = tableOf(writes, differing, pathsDiffer, options);

  const hasOneUrl = writes.every(({ url }) => url === last.url);
  const url = hasOneUrl ? last.url : new URL(last.url).origin + path;
  const showsQuery = hasOneUrl && url.length <= MAX_URL_CHARS && !/\?.*%/.test(url);
  const queryCount = [...new URL(last.url).searchParams].length;
  const inTable = new Set(differing);
  const rest = last.fields.filter(
    (field, index) =>
      !inTable.has(index) && !shownAbove.has(field) && !(showsQuery && index < queryCount),
  );
  const { listed, tokens, blanks } = fold(rest, writes.every(isForm));
  const room = options.maxChars - sumBy(rows.flat(), ({ length }) => length);
  const fields = listFields(listed, room, options);
  const blankNames = writes.every(isForm) ? [] : blanks.map(([name]) => name);
  const packing = writes.find((write) => write.packing)?.packing;
  const request: HeldRequest = {
    method: last.method,
    url: shownText(browser, url, MAX_URL_CHARS),
    fields: withNumbersJoined(fields),
    moreFields: listed.length - fields.length,
    tokenCount: tokens.length,
    blankCount: blanks.length,
    blankNames: shownText(browser, withoutSharedStart(blankNames).join(', '), room / 4),
    ...table,
    hasUnseenPart: writes.some(hasUnseenPart),
    packing: packing && {
      name: shownText(browser, packing.name, MIN_CELL_CHARS),
      isUnpacked: packing.isUnpacked,
      maxMb: MAX_BODY_MB,
    },
  };
  return { request, rows };
}

/** `order.note, order.ref` becomes `order.note, .ref`. */
function withoutSharedStart(names: string[]): string[] {
  const parentOf = (name = ''): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));
  return names.map((name, index) => {
    const parent = parentOf(name);
    return parent === parentOf(names[index - 1]) ? name.slice(parent.length) : name;
  });
}
