import { basename, resolve } from 'node:path';
import { text } from '../../../../shared/text/text';
import { requireCapability } from '../../../command/admit';
import { ACTION_TIMEOUT } from '../../targets/obstacles';
import { Editing, type Kind } from '../editing';
import { HELD, unread } from '../field';

async function attach(editing: Editing): Promise<void> {
  const { call, field, entry } = editing;
  requireCapability(call.settings, 'upload', 'A file input');
  editing.timesShownBefore = await editing.ask('timesShown', basename(entry.value));
  const input = field.frame.locator(`aria-ref=${field.controlRef}`);
  await input.setInputFiles(entry.value ? resolve(call.cwd, entry.value) : [], ACTION_TIMEOUT);
  editing.code.push(`await page.${field.code}.setInputFiles(${JSON.stringify(entry.value)});`);
}

export const FILE: Kind = {
  // A file of the same name may have changed.
  isRight: () => false,
  ways: () => [attach],
  async judge(editing) {
    const name = basename(editing.entry.value);
    if (editing.field.values.join() === name) return HELD;
    // Many a page takes the file out of its input, and lists it.
    const isListed = (await editing.ask('timesShown', name)) > (editing.timesShownBefore ?? 0);
    return isListed
      ? HELD
      : unread(
          text`was given the file, but the page does not show its name, so it could not be read back.`,
        );
  },
};
