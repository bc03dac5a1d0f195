/** Records what an action sent: its writes, and which of the set fields they carry. */
import { type BodyField, readBody } from '../../browser/network/body-fields';
import type { SetField } from '../../browser/network/changed-fields';
import { hasFailed, mayBeSameRequest, type RecordedWrite } from '../../browser/network/sent-writes';
import { within } from '../../system/waiting';
import type { TabCall } from '../call';
import { carrierOf, isDistinctive, MAX_MATCHED_FIELDS, mayBeEncoded } from './match-values';

/** The page may get a response before Playwright reports it. */
const RESPONSE_LAG_MS = 500;

/** May contain unmasked secrets. */
export interface SentWrite extends RecordedWrite {
  /** The body's fields, followed by the query's. */
  fields: BodyField[];
  /** Maps each set field that the write carries to the body field with its value. */
  carries: Map<SetField, BodyField>;
}

export interface SentRecord {
  writes: SentWrite[];
  /** The fields that were set since the last save. */
  setFields: SetField[];
  /** Typed fields that no write carries, although a write carries other fields of the same form. */
  leftOut: SetField[];
}

async function withFields(
  { browser }: TabCall,
  write: RecordedWrite,
  setFields: SetField[],
): Promise<SentWrite> {
  const sizeOfFile = (name: string): number | undefined => browser.typed.sizeOfFile(name);
  const body = await readBody(write, { sizeOfFile });
  const fields = [...body.fields, ...new URL(write.url).searchParams];
  const carries = new Map<SetField, BodyField>();
  for (const field of fields.length <= MAX_MATCHED_FIELDS ? setFields : []) {
    const carrier = carrierOf(field, fields);
    if (carrier) carries.set(field, carrier);
  }
  // Extend the same object, because its `result` is updated when the response arrives.
  return Object.assign(write, { fields, carries });
}

/** A write saves a form if it was sent after the form was filled in, and carries a value typed there. */
function savesFormOf(field: SetField, write: SentWrite, setFields: SetField[]): boolean {
  const form = setFields.filter(({ group }) => group === field.group);
  const isCarried = (each: SetField): boolean =>
    each.isTyped && write.carries.has(each) && isDistinctive(each, write.fields);
  return form.every(({ setAt }) => setAt <= write.startedAt) && form.some(isCarried);
}

function isLeftOut(field: SetField, writes: SentWrite[], setFields: SetField[]): boolean {
  // A password is often hashed before it is sent.
  if (!field.isTyped || field.isSecret || field.wasSent || !field.value.trim()) return false;
  const mayCarry = (write: SentWrite): boolean =>
    write.carries.has(field) || mayBeEncoded(field, write.fields);
  return !writes.some(mayCarry) && writes.some((write) => savesFormOf(field, write, setFields));
}

function heldIn({ browser }: TabCall): (write: RecordedWrite) => boolean {
  return (write) => browser.writes?.waiting.some((held) => mayBeSameRequest(held, write)) ?? false;
}

export function beginSentRecord(call: TabCall): void {
  const { sent } = call.tab;
  // Discard any writes left over from an interrupted command.
  sent.take(heldIn(call));
  sent.begin();
  call.lease.atEnd(() => sent.stop());
}

/** Ends the recording of an action. */
export async function takeSentRecord(call: TabCall): Promise<SentRecord> {
  const { sent } = call.tab;
  const isHeld = heldIn(call);
  sent.stop();
  await within(RESPONSE_LAG_MS, sent.whenEnded(isHeld));
  const setFields = sent.fields;
  const writes = await Promise.all(
    sent.take(isHeld).map((write) => withFields(call, write, setFields)),
  );
  const leftOut = setFields.filter((field) => isLeftOut(field, writes, setFields));

  const accepted = writes.filter((write) => !hasFailed(write));
  for (const field of accepted.flatMap(({ carries }) => [...carries.keys()])) field.wasSent = true;
  const isSaved = (field: SetField): boolean =>
    accepted.some((write) => savesFormOf(field, write, setFields));
  sent.forgetFields(setFields.filter(isSaved));
  const failed = writes.filter(hasFailed);
  sent.changes.endSaving((approved) => failed.some((write) => mayBeSameRequest(write, approved)));
  return { writes, setFields, leftOut };
}
