/** One request on a card, or several like ones, with secrets and passwords masked. */
import { sumBy } from 'es-toolkit';
import type { HeldRequest } from '../../../shared/protocol/questions';
import type { Browser } from '../../browser/browser';
import type { Body, BodyField } from '../../browser/network/body-fields';
import { shownText, shownValue } from '../../browser/network/shown-request';
import type { WaitingWrite } from '../../browser/network/write-guard';
import { MAX_BODY_MB, MULTIPART } from '../../command/request-body';
import { fold, isToken, mostTellingFirst, withNumbersJoined } from './folding';
import { type ComparedWrite, differencesAmong } from './like-writes';

const MAX_VALUE_CHARS = 300;
const MAX_URL_CHARS = 600;
const MIN_CELL_CHARS = 30;
/** The JSON around a field's name and value. */
const CHARS_AROUND_FIELD = 8;

/** The names of its query's fields start with `?`. */
export interface ReadWrite extends ComparedWrite, Body {
  waiting: WaitingWrite;
}

export interface Showing {
  browser: Browser;
  maxChars: number;
  /** The card has these above, beside their labels. */
  shownAbove: Set<BodyField>;
  /** These contain something that the agent typed, or have the name of a secret's field. */
  typed: Map<BodyField, 'text' | 'secret'>;
  /** Masks a field that contains typed text, and cuts it only at the card's own limit. */
  showTyped(field: BodyField, isSecret: boolean): string;
}

function isForm({ waiting }: ReadWrite): boolean {
  return waiting.navigation !== undefined;
}

/** A form's files are named among its fields. */
function hasUnseenPart({ waiting: { body, headers }, fields }: ReadWrite): boolean {
  const isListed = MULTIPART.test(headers['content-type'] ?? '') && fields.every(([name]) => name);
  return !body && !(isListed && fields.length > 0);
}

function valueOf(field: BodyField, maxChars: number, showing: Showing): string {
  const typed = showing.typed.get(field);
  return typed
    ? showing.showTyped(field, typed === 'secret')
    : shownValue(showing.browser, field, maxChars);
}

/** In their own order, as many as there is room for. */
function listFields(fields: BodyField[], maxChars: number, showing: Showing): BodyField[] {
  const maxValueChars = fields.length === 1 ? maxChars / 2 : MAX_VALUE_CHARS;
  const shown = new Map<BodyField, BodyField>();
  let room = maxChars;
  const typed = fields.filter((field) => showing.typed.has(field));
  for (const field of new Set([...typed, ...mostTellingFirst(fields)])) {
    const name = shownText(showing.browser, field[0], MAX_VALUE_CHARS);
    const value = valueOf(field, maxValueChars, showing);
    if (!showing.typed.has(field)) room -= name.length + value.length + CHARS_AROUND_FIELD;
    if (room < 0) break;
    shown.set(field, [name, value]);
  }
  return fields.filter((field) => shown.has(field)).map((field) => shown.get(field) as BodyField);
}

/** Where like writes differ, with one row of cells for each. */
function tableOf(
  writes: ReadWrite[],
  indexes: number[],
  pathsDiffer: boolean,
  showing: Showing,
): { columns: string[]; rows: string[][]; moreColumns: number } {
  const { browser, maxChars } = showing;
  const charsPerRow = maxChars / 2 / writes.length;
  const listed = indexes.slice(0, Math.max(1, Math.floor(charsPerRow / MIN_CELL_CHARS)));
  const cellChars = Math.min(MAX_VALUE_CHARS, Math.floor(charsPerRow / listed.length));
  const names = listed.map((index) => shownText(browser, writes[0].fields[index][0], cellChars));
  return {
    columns: pathsDiffer ? ['/', ...names] : names,
    rows: writes.map(({ url, fields }) => [
      ...(pathsDiffer ? [shownText(browser, new URL(url).pathname, MAX_VALUE_CHARS)] : []),
      ...listed.map((index) => valueOf(fields[index], cellChars, showing)),
    ]),
    moreColumns: indexes.length - listed.length,
  };
}

/** The writes have one shape. What they share is shown from the last. */
export function heldRequestOf(
  writes: ReadWrite[],
  showing: Showing,
): { request: HeldRequest; rows: string[][] } {
  const { browser, shownAbove } = showing;
  const last = writes[writes.length - 1];
  const { path, pathsDiffer, fields: indexes } = differencesAmong(writes);
  const isAlwaysToken = (index: number): boolean =>
    writes.every((write) => isToken(write.fields[index], isForm(write)));
  const differing = indexes.filter((index) => !isAlwaysToken(index));
  const { rows, ...table } = tableOf(writes, differing, pathsDiffer, showing);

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
  const room = showing.maxChars - sumBy(rows.flat(), ({ length }) => length);
  const fields = listFields(listed, room, showing);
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

/** `order.note, order.ref` reads as `order.note, .ref`. */
function withoutSharedStart(names: string[]): string[] {
  const parentOf = (name = ''): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));
  return names.map((name, index) => {
    const parent = parentOf(name);
    return parent === parentOf(names[index - 1]) ? name.slice(parent.length) : name;
  });
}
