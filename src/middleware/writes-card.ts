/** Formats the approval card for held writes. Writes that are no longer held are left out. */
import { groupBy, uniq } from 'es-toolkit';
import type {
  HeldCause,
  HeldChange,
  HeldRequest,
  HeldWrite,
  WritesCard,
} from '../shared/protocol/questions';
import { entry, item, list, oneLine, remark, section } from './card-lines';
import type { CardWords } from './card-words';

/** Quotes a value that could be mistaken for the card's own text, or for several cells. */
function asValue(value: string, say: CardWords): string {
  const words = oneLine(value);
  if (!words) return say.blank;
  const isAmbiguous = /\||[(（] *(sent|not |could not|blank|发送|按原样|未按|未能|空)/i.test(words);
  return isAmbiguous ? JSON.stringify(words) : words;
}

function causeLines(cause: HeldCause, heading: string, say: CardWords): string[] {
  return [
    ...entry(heading, cause.action),
    ...entry(say.row, cause.row),
    ...entry(say.around, cause.beside),
    ...list(say.ticked, cause.tickedRows),
    ...(cause.earlier ? causeLines(cause.earlier, say.earlierAction, say) : []),
  ];
}

function verdictOf(tie: HeldChange['tie'], value: string, say: CardWords): string {
  if (!tie) return say.untied;
  if (tie.state === 'sent' && tie.sentAs === undefined) return say.sentAsShown;
  return say[tie.state](asValue(tie.sentAs ?? value, say));
}

function changeLines(change: HeldChange, writes: HeldWrite[], say: CardWords): string[] {
  const { label, value, before, row } = change;
  const tie = writes.some(({ id }) => id === change.tie?.writeId) ? change.tie : undefined;
  const name = label ? asValue(label, say) : say.unlabelled;
  const details = [
    ...entry(say.was, asValue(before, say)),
    ...entry(say.inRow, row && asValue(row, say)),
    ...entry(say.inRequest, tie?.names && asValue(tie.names, say)),
  ];
  return [
    item(`${name}: ${asValue(value, say)} ${verdictOf(tie, value, say)}`),
    remark(details.join(' | ')),
  ];
}

function bodyLines(request: HeldRequest, say: CardWords): string[] {
  const { fields, moreFields, tokenCount, blankCount, blankNames, hasUnseenPart } = request;
  const remarks = [
    moreFields && say.moreFields(moreFields),
    blankCount && say.blanks(blankCount) + (blankNames && `: ${blankNames}`),
    tokenCount && say.tokens(tokenCount),
    hasUnseenPart && say.unseen,
  ];
  return [
    ...fields.map(([name, value]) => item(name ? `${name}: ${value || say.blank}` : value)),
    ...remarks.flatMap((words) => (words ? remark(words) : [])),
  ];
}

/** Each item of `rows` is a group of identical writes. */
function tableLines(request: HeldRequest, rows: HeldWrite[][], say: CardWords): string[] {
  const { columns, moreColumns } = request;
  if (!columns.length) return [];
  const headings = columns.map((name) => (name === '/' ? say.path : name || say.body));
  const line = (cells: string[]): string => cells.map((cell) => asValue(cell, say)).join(' | ');
  return [
    remark(line(headings)),
    ...rows.flatMap((repeats) => [
      item(line(repeats[0].cells)),
      ...(repeats.length > 1 && rows.length > 1 ? [remark(say.repeated(repeats.length))] : []),
    ]),
    ...(moreColumns ? [remark(say.moreColumns(moreColumns))] : []),
  ];
}

function requestLines(
  request: HeldRequest,
  writes: HeldWrite[],
  bodyHeading: string,
  say: CardWords,
): string[] {
  const { method, url, packing } = request;
  const rows = Object.values(groupBy(writes, ({ sameAs }) => sameAs));
  const isSingle = writes.length === 1;
  const countSentence = rows.length === 1 ? say.repeats : say.alike;
  const compressionSentence = packing?.isUnpacked ? say.unpacked : say.packed;
  return [
    '',
    ...entry(say.request, `${method} ${url}`),
    ...(isSingle ? [] : [countSentence(writes.length)]),
    ...(packing ? [compressionSentence(oneLine(packing.name), packing.maxMb)] : []),
    ...section(say.differences, tableLines(request, rows, say)),
    ...section(rows.length > 1 ? say.sharedBody : bodyHeading, bodyLines(request, say)),
  ];
}

/** Lists the action behind each write, without duplicates. */
function actionLines({ writes, causes }: WritesCard, say: CardWords): string[] {
  const blocks = writes.map(({ cause }) =>
    cause === undefined
      ? entry(say.action, say.byPage)
      : causeLines(causes[cause], say.action, say),
  );
  return uniq(blocks.map((lines) => lines.join('\n')));
}

function waitingRequests({ writes, requests }: WritesCard): [HeldRequest, HeldWrite[]][] {
  return requests
    .map((request, index): [HeldRequest, HeldWrite[]] => [
      request,
      writes.filter((write) => write.request === index),
    ])
    .filter(([, matching]) => matching.length > 0);
}

function changesLines({ changes, writes }: WritesCard, say: CardWords): string[] {
  return changes.flatMap((change) => changeLines(change, writes, say));
}

export function writesLines(card: WritesCard, say: CardWords): string[] {
  const { writes, changes } = card;
  const hasFieldsAbove = writes.length === 1 && changes.some(({ tie }) => tie?.state === 'sent');
  const bodyHeading = hasFieldsAbove ? say.otherBody : say.body;
  return [
    ...actionLines(card, say),
    ...section(say.changes, changesLines(card, say)),
    ...waitingRequests(card).flatMap(([request, matching]) =>
      requestLines(request, matching, bodyHeading, say),
    ),
  ];
}

/** The card's content for a host that renders its arguments instead of its description. */
export function writesArguments(card: WritesCard, say: CardWords): Record<string, unknown> {
  const plain = (lines: string[]): string[] => lines.map((line) => line.replace(/^ +(• )?/, ''));
  return {
    changes: plain(changesLines(card, say)),
    requests: waitingRequests(card).map(([request, matching]) => ({
      request: `${request.method} ${request.url}`,
      count: matching.length,
      body: plain([
        ...tableLines(
          request,
          matching.map((write) => [write]),
          say,
        ),
        ...bodyLines(request, say),
      ]),
    })),
  };
}
