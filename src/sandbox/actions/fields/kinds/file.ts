import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { AgentError } from '../../../../shared/text/errors';
import { text, word } from '../../../../shared/text/text';
import { requireCapability } from '../../../command/admit';
import { fileToRead } from '../../../session/bare-names';
import { named } from '../../../snapshot/naming';
import type { TabCall } from '../../call';
import { ACTION_TIMEOUT } from '../../targets/obstacles';
import { Editing, type Kind } from '../editing';
import { type Entry, type Field, HELD, unread } from '../field';

const DROP_ZONE = 'drop zone';

const pathOf = (call: TabCall, name: string): string => resolve(call.cwd, fileToRead(call, name));

/** What is no field, and is given a file, is taken for a place to drop it. */
export function asDropZone(call: TabCall, field: Field, { value, manner, isSecret }: Entry): Field {
  const mayBeFile =
    field.kind === 'none' &&
    manner !== 'option' &&
    !isSecret &&
    /^[^\0\n]{1,250}\.\w+$/.test(value);
  const isFile = mayBeFile && statSync(pathOf(call, value), { throwIfNoEntry: false })?.isFile();
  return isFile ? { ...field, kind: 'file', type: DROP_ZONE } : field;
}

async function attach(editing: Editing): Promise<void> {
  const { call, field, entry } = editing;
  requireCapability(call.settings, 'upload', 'A file input');
  editing.timesShownBefore = await editing.ask('timesShown', basename(entry.value));
  call.browser.typed.noteFile(pathOf(call, entry.value));
  const input = field.frame.locator(`aria-ref=${field.controlRef}`);
  if (field.type === DROP_ZONE) {
    await input.drop({ files: pathOf(call, entry.value) }, ACTION_TIMEOUT).catch(() => {
      throw new AgentError(
        text`${named(field)} takes no dropped file. Click the page's upload button, then run: playwright-cli upload ${word(entry.value)}`,
      );
    });
    return void editing.code.push(
      `await page.${field.code}.drop({ files: ${JSON.stringify(entry.value)} });`,
    );
  }
  await input.setInputFiles(entry.value ? pathOf(call, entry.value) : [], ACTION_TIMEOUT);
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
