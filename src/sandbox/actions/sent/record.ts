/** The one record of what an action sent: its writes, and which of the set fields they carry. */
import { type BodyField, readBody } from '../../browser/network/body-fields';
import type { SetField } from '../../browser/network/changed-fields';
import { hasFailed, mayBeSameRequest, type RecordedWrite } from '../../browser/network/sent-writes';
import { within } from '../../system/waiting';
import type { TabCall } from '../call';
import { carrierOf, isTelling, MAX_MATCHED_FIELDS, mayBeEncoded } from './match-values';

/** The page may hear of an answer before Playwright does. */
const ANSWER_LAG_MS = 500;

/** Nothing in it is masked. */
export interface SentWrite extends RecordedWrite {
  /** Its body's, and then its query's. */
  fields: BodyField[];
  /** The set fields that it carries, each with the body's field that does. */
  carries: Map<SetField, BodyField>;
}

export interface SentRecord {
  writes: SentWrite[];
  /** Those that were set since the last save. */
  setFields: SetField[];
  /** Typed fields that no write carries, though one carries others of their form. */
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
  // The write itself gets them, so that its result stays current.
  return Object.assign(write, { fields, carries });
}

/** A write saves a field's form if it left after the form was filled in, with some of what was typed there. */
function savesFormOf(field: SetField, write: SentWrite, setFields: SetField[]): boolean {
  const form = setFields.filter(({ group }) => group === field.group);
  const isCarried = (each: SetField): boolean =>
    each.isTyped && write.carries.has(each) && isTelling(each, write.fields);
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
  // A command that was cut off has left its writes, which are not this action's.
  sent.take(heldIn(call));
  sent.begin();
  call.lease.atEnd(() => sent.stop());
}

/** Ends the recording of an action. */
export async function takeSentRecord(call: TabCall): Promise<SentRecord> {
  const { sent } = call.tab;
  const isHeld = heldIn(call);
  sent.stop();
  await within(ANSWER_LAG_MS, sent.whenEnded(isHeld));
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
