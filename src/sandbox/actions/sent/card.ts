/** Builds the approval card for held writes: the changed fields by their labels, then the requests. */
import { groupBy, isEqual, uniq } from 'es-toolkit';
import type {
  HeldCause,
  HeldChange,
  HeldWrite,
  WritesCard,
} from '../../../shared/protocol/questions';
import type { Browser } from '../../browser/browser';
import {
  type BodyField,
  readBody,
  urlEncodedFields,
  withJsonOpened,
} from '../../browser/network/body-fields';
import type { Cause, FieldChange } from '../../browser/network/changed-fields';
import { shownText, shownValue } from '../../browser/network/shown-request';
import type { WaitingWrite } from '../../browser/network/write-guard';
import { withoutQuery } from '../../command/urls';
import { isPasswordName } from '../../in-page/protocol/password-names';
import { PASSWORD_MASK } from '../../in-page/protocol/reading';
import { firstOf } from '../held-press';
import { heldRequestOf, type ParsedWrite, type DisplayOptions } from './held-request';
import { shapeOf } from './like-writes';
import { carrierOf, MAX_MATCHED_FIELDS } from './match-values';
import { readChanges } from './scenes';
import { type Tie, tiesOf } from './ties';

/** The host reads a card from a command's output, which a backend may cut at 100,000 characters. */
const MAX_REQUEST_CHARS = 16_000;
const MAX_TYPED_CHARS = 50_000;
const MAX_WORDS_CHARS = 200;
const MAX_TICKED_ROWS = 50;
/** A page that is blocked by its request does not answer. */
const PAGE_TIMEOUT_MS = 2_000;
const SECRET_TAG = /^<secret>[\w.-]+<\/secret>$/;

function charsetOfForm({ navigation, tab, url }: WaitingWrite): string | undefined {
  const forms = (navigation && tab?.sent.changes.latestCause?.formCharsets) || [];
  return forms.find(([action]) => withoutQuery(action) === withoutQuery(url))?.[1];
}

async function parseWrite(
  browser: Browser,
  waiting: WaitingWrite,
  changes: FieldChange[],
): Promise<ParsedWrite> {
  const { method, url, headers, shownBody } = waiting;
  const formCharset = charsetOfForm(waiting);
  const sizeOfFile = (name: string): number | undefined => browser.typed.sizeOfFile(name);
  const body = await readBody({ headers, body: shownBody }, { sizeOfFile, formCharset });
  const query = urlEncodedFields(new URL(url).search.slice(1), formCharset).map(
    ([name, value]): BodyField => [`?${name}`, value],
  );
  // A secret that is split into JSON fields could no longer be found and masked.
  const staysWhole = ([name, value]: BodyField): boolean =>
    isPasswordName(name) ||
    browser.mask.find(value).some(({ start, end }) => /["[{]/.test(value.slice(start, end))) ||
    changes.some((change) => change.value.trim() === value.replaceAll('\r\n', '\n').trim());
  const fields = [...query, ...withJsonOpened(body.fields, staysWhole)];
  return { method, url, fields, packing: body.packing, waiting };
}

/** All typed text shares one size limit, so that a card is never too long to reach the host. */
function typedTextFormatter(browser: Browser): DisplayOptions['showTyped'] {
  let room = MAX_TYPED_CHARS;
  return (field, isSecret) => {
    const shown = shownValue(browser, field, Math.max(room, MAX_WORDS_CHARS));
    if (isSecret && shown && !SECRET_TAG.test(shown)) return PASSWORD_MASK;
    room -= shown.length;
    return shown;
  };
}

function textOfValues(values: string[], { isToggle }: FieldChange): string {
  if (isToggle) return values[0] === 'true' ? '✓' : '✗';
  return values.filter(Boolean).join(', ');
}

/** Long text is shown as it was typed, since an editor may render only a part of it. */
function newValueOf(change: FieldChange): string {
  const { isTyped, isSecret, value, after } = change;
  const isAsTyped = isSecret || (isTyped && value.length > MAX_WORDS_CHARS);
  return isAsTyped ? value : textOfValues(after, change);
}

function hasChanged({ before, after, value, isTyped }: FieldChange): boolean {
  return (
    !isEqual(before, after) || (isTyped && value.length > before.join().length + MAX_WORDS_CHARS)
  );
}

interface FoundTie extends Tie {
  write: ParsedWrite;
}

function heldChangeOf(
  browser: Browser,
  change: FieldChange,
  tie: FoundTie | undefined,
  showTyped: DisplayOptions['showTyped'],
): HeldChange {
  const { label, name = '', before, row, isSecret } = change;
  const shorten = (text: string): string => shownText(browser, text, MAX_WORDS_CHARS);
  const value = newValueOf(change);
  const oldValue = textOfValues(before, change);
  const isHidden = isSecret || [label, name].some(isPasswordName);
  const sentValues = uniq(tie?.fields.map(([, sent]) => sent) ?? []);
  const isAsShown = sentValues.every((sent) => sent.replaceAll('\r\n', '\n') === value);
  const fieldName = tie?.fields[0][0] ?? '';
  return {
    label: shorten(label || name),
    row: row && shorten(row),
    value: showTyped([fieldName, value], isHidden),
    before:
      isHidden && oldValue
        ? PASSWORD_MASK
        : shownValue(browser, [fieldName, oldValue], MAX_WORDS_CHARS),
    tie: tie && {
      state: tie.state,
      writeId: tie.write.waiting.id,
      names: shorten(uniq(tie.fields.map(([path]) => path)).join(', ')),
      sentAs: isAsShown ? undefined : showTyped([fieldName, sentValues.join(', ')], isHidden),
    },
  };
}

/** A match in one write takes priority over a mismatch in another. */
function findTies(changes: FieldChange[], writes: ParsedWrite[]): Map<FieldChange, FoundTie> {
  const found = new Map<FieldChange, FoundTie>();
  for (const write of writes.filter(({ fields }) => fields.length <= MAX_MATCHED_FIELDS)) {
    for (const [change, tie] of tiesOf(changes, write.fields))
      if (found.get(change)?.state !== 'sent') found.set(change, { ...tie, write });
  }
  return found;
}

function typedFieldsIn(writes: ParsedWrite[], changes: FieldChange[]): DisplayOptions['typed'] {
  const typed: DisplayOptions['typed'] = new Map();
  const long = changes.filter(({ isTyped, value }) => isTyped && value.length > MAX_WORDS_CHARS);
  const secretNames = changes.filter(({ isSecret }) => isSecret).map(({ name }) => name);
  for (const { fields } of writes) {
    for (const change of long) {
      const carrier = carrierOf(change, fields.slice(0, MAX_MATCHED_FIELDS));
      if (carrier) typed.set(carrier, 'text');
    }
    for (const field of fields) if (secretNames.includes(field[0])) typed.set(field, 'secret');
  }
  return typed;
}

function heldCauseOf(browser: Browser, cause: Cause): HeldCause {
  const { action, row, beside, tickedRows, earlier } = cause;
  const shorten = (text = ''): string => shownText(browser, text, MAX_WORDS_CHARS);
  const namesRecord = earlier?.row || (earlier?.tickedRows.length && !tickedRows.length);
  return {
    action: shorten([action?.verb, action?.control].filter(Boolean).join(' ')),
    row: shorten(row),
    beside: shownText(browser, beside ?? '', 2 * MAX_WORDS_CHARS),
    tickedRows: firstOf(tickedRows, MAX_TICKED_ROWS, (more) => `… ${more}`).map((each) =>
      shorten(each),
    ),
    earlier: earlier && namesRecord ? heldCauseOf(browser, earlier) : undefined,
  };
}

/** Compares the bytes, since two different files may have the same name and size. */
function isRepeatOf(write: WaitingWrite, other: WaitingWrite): boolean {
  const { method, url, body } = write;
  return method === other.method && url === other.url && !!body && !!other.body?.equals(body);
}

/** The writes must come from one tab. Also sets `saves` on each: the changes that it would save. */
export async function writesCardOf(browser: Browser, waiting: WaitingWrite[]): Promise<WritesCard> {
  const [{ tab }] = waiting;
  if (tab) await readChanges(tab, PAGE_TIMEOUT_MS);
  const allChanges = tab?.sent.changesOnPage ?? [];
  const parsed = await Promise.all(waiting.map((write) => parseWrite(browser, write, allChanges)));
  const groups = Object.values(groupBy(parsed, shapeOf));
  const changed = allChanges.filter(hasChanged);
  const ties = findTies(
    changed,
    groups.map((group) => group[group.length - 1]),
  );
  const changes = changed.filter((change) => !change.isSaved || ties.get(change)?.state === 'sent');
  const proved = [...ties].filter(([, { state }]) => state === 'sent');
  for (const write of parsed) {
    const forms = proved.filter(([, tie]) => tie.write === write).map(([{ group }]) => group);
    write.waiting.saves = changes.filter(({ group }) => forms.includes(group));
  }

  const showTyped = typedTextFormatter(browser);
  const heldChanges = changes.map((change) =>
    heldChangeOf(browser, change, ties.get(change), showTyped),
  );
  const options: DisplayOptions = {
    browser,
    maxChars: MAX_REQUEST_CHARS / groups.length,
    // With several writes, each lists all its fields, so it is clear which write sends what.
    shownAbove: new Set(parsed.length === 1 ? proved.flatMap(([, { fields }]) => fields) : []),
    typed: typedFieldsIn(parsed, allChanges),
    showTyped,
  };
  const shown = groups.map((group) => heldRequestOf(group, options));
  const causes = uniq(waiting.flatMap(({ cause }) => cause ?? []));
  const writes = groups.flatMap((group, request) =>
    group.map(({ waiting: write }, index): HeldWrite => ({
      id: write.id,
      request,
      cause: write.cause && causes.indexOf(write.cause),
      sameAs: waiting.find((other) => isRepeatOf(write, other))?.id ?? write.id,
      cells: shown[request].rows[index],
    })),
  );
  return {
    writes,
    requests: shown.map(({ request }) => request),
    causes: causes.map((cause) => heldCauseOf(browser, cause)),
    changes: heldChanges,
  };
}
