/** Chooses the driver for a field. */

import { AgentError } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { Editing } from '../actions/fields/editing';
import type { Entry, Field } from '../actions/fields/field';
import { named } from '../snapshot/naming';
import type { Driver } from './driver';
import { DRIVERS } from './index';

function wrongCommand(field: Field, { mode }: Entry, { advice }: Driver): AgentError {
  if (advice) return new AgentError(text`${named(field)} ${advice(field)}`);
  if (mode === 'toggle')
    return new AgentError(
      text`${named(field)} is no checkbox, radio button or switch. Run: playwright-cli click ${own(field.ref)}`,
    );
  if (mode === 'option')
    return new AgentError(
      text`That element is not a select with options. Click it, then click the option that appears.`,
    );
  return new AgentError(
    text`${named(field)} takes no text. To list the fields, run: playwright-cli snapshot --interactive-only`,
  );
}

/** Starts with the field's kind, and follows each driver's `handOver`. */
export function driverOf(editing: Editing): Driver {
  const { field, entry } = editing;
  const asked = new Set<Driver>();
  let driver = DRIVERS[editing.kind];
  while (!asked.has(driver)) {
    asked.add(driver);
    const next = driver.handOver?.(editing);
    if (next) driver = DRIVERS[next];
  }
  if (!driver.takes.includes(entry.mode) || (entry.isSecret && !driver.takesSecrets))
    throw wrongCommand(field, entry, driver);
  return driver;
}

/** Another field and value to set instead, if any kind has one. */
export async function redirectionOf(
  call: TabCall,
  field: Field,
  entry: Entry,
): Promise<[Field, Entry] | undefined> {
  for (const { wholeAround } of Object.values(DRIVERS)) {
    const whole = await wholeAround?.(call, field, entry);
    if (whole) return [whole, entry];
  }
  return DRIVERS[field.kind].redirect?.(call, field, entry);
}

async function offerToOtherKinds(editing: Editing, test: 'ownsInput' | 'ownsPopup'): Promise<void> {
  for (const [kind, driver] of Object.entries(DRIVERS)) {
    if (kind === editing.kind || !(await driver[test]?.(editing))) continue;
    editing.kind = kind;
    return;
  }
}

/**
 * Lets other kinds claim a plain input. One with a calendar button beside it is a date field, for
 * example.
 */
export async function recognisePlainInput(editing: Editing): Promise<void> {
  if (editing.kind === 'text') await offerToOtherKinds(editing, 'ownsInput');
}

/** Lets other kinds claim a field by its popup, such as a calendar. */
export async function recogniseByPopup(editing: Editing): Promise<void> {
  if (editing.hasShownPopup && !editing.call.tab.network.navigatingTo)
    await offerToOtherKinds(editing, 'ownsPopup');
}
