/** Sets a native file input. */

import { basename, extname, resolve } from 'node:path';
import { text } from '../../../shared/text/text';
import type { TabCall } from '../../actions/call';
import { Editing } from '../../actions/fields/editing';
import {
  ACCEPTED,
  type Entry,
  type Field,
  fieldOf,
  refused,
  shownValue,
  unread,
} from '../../actions/fields/field';
import { ACTION_TIMEOUT } from '../../actions/targets/obstacles';
import { requireCapability } from '../../command/admit';
import { fileToRead } from '../../session/bare-names';
import { type Driver, pageQuery, statePerAttempt, TYPING } from '../driver';
import type { FileQueries } from './protocol';

const queryPage = pageQuery<FileQueries>('file');
const stateOf = statePerAttempt(() => ({ timesShownBefore: 0 }));

export function pathOf(call: TabCall, name: string): string {
  return resolve(call.cwd, fileToRead(call, name));
}

/** Returns the file's path. Throws if the policy forbids uploads. */
export async function prepareUpload(editing: Editing): Promise<string> {
  const { call, entry } = editing;
  requireCapability(call.settings, 'upload', 'A file input');
  stateOf(editing).timesShownBefore = await editing.ask('timesShown', basename(entry.value));
  const path = pathOf(call, entry.value);
  call.browser.typed.noteFile(path);
  return path;
}

async function attach(editing: Editing): Promise<void> {
  const { field, entry } = editing;
  const path = await prepareUpload(editing);
  const input = field.frame.locator(`aria-ref=${field.controlRef}`);
  await input.setInputFiles(entry.value ? path : [], ACTION_TIMEOUT);
  editing.code.push(`await page.${field.code}.setInputFiles(${JSON.stringify(entry.value)});`);
}

/** A read-only input beside a "Browse" button stands for a hidden file input. */
async function inputBehind(call: TabCall, field: Field, entry: Entry): Promise<Field | undefined> {
  const isDisplay =
    field.hasTextValue && !field.takesText && !field.isDisabled && !field.isCombobox;
  if (!isDisplay || entry.isSecret || !/^\.\d?[a-z]/i.test(extname(entry.value))) return undefined;
  const input = await queryPage(call, field, 'hiddenInput');
  return input && fieldOf(call, { ...field, id: input.id });
}

export const fileDriver: Driver = {
  takes: TYPING,
  wholeAround: inputBehind,
  // Always attach again: a file with the same name may have new content.
  isRight: () => false,
  strategies: () => [attach],
  async judge(editing) {
    const name = basename(editing.entry.value);
    if (editing.field.values.join() === name) return ACCEPTED;
    const { errors = [] } = (await editing.pageChange()) ?? {};
    if (errors.length)
      return refused(text`did not keep the file. The page says: ${shownValue(errors)}`);
    // Many pages clear the input and list the file elsewhere.
    const isListed = (await editing.ask('timesShown', name)) > stateOf(editing).timesShownBefore;
    return isListed
      ? ACCEPTED
      : unread(
          text`was given the file, but the page does not show its name, so it could not be read back.`,
        );
  },
};
