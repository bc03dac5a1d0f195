/** An element that is not a field can only be a drop zone for a file. */

import { statSync } from 'node:fs';
import { AgentError } from '../../../shared/text/errors';
import { own, text, word, type Wording } from '../../../shared/text/text';
import type { TabCall } from '../../actions/call';
import { Editing } from '../../actions/fields/editing';
import type { Field } from '../../actions/fields/field';
import { ACTION_TIMEOUT } from '../../actions/targets/obstacles';
import { named } from '../../snapshot/naming';
import type { Driver } from '../driver';
import { fileDriver, pathOf, prepareUpload } from '../file/driver';

function isFile(call: TabCall, value: string): boolean {
  if (!/^[^\0\n]{1,250}\.\w+$/.test(value)) return false;
  return statSync(pathOf(call, value), { throwIfNoEntry: false })?.isFile() === true;
}

function whatToDoInstead({ role, ref }: Field): Wording {
  const click = text`playwright-cli click ${own(ref)}`;
  if (/^(button|link|tab|menuitem|option)$/.test(role)) return text`To press it, run: ${click}`;
  if (/^(cell|gridcell)$/.test(role))
    return text`If it can be edited, open it first: playwright-cli dblclick ${own(ref)}`;
  return text`If a click turns it into a field, run: ${click}`;
}

async function drop(editing: Editing): Promise<void> {
  const { field, entry } = editing;
  const files = await prepareUpload(editing);
  const zone = field.frame.locator(`aria-ref=${field.controlRef}`);
  await zone.drop({ files }, ACTION_TIMEOUT).catch(() => {
    throw new AgentError(
      text`${named(field)} takes no dropped file. Click the page's upload button, then run: playwright-cli upload ${word(entry.value)}`,
    );
  });
  editing.code.push(`await page.${field.code}.drop({ files: ${JSON.stringify(entry.value)} });`);
}

export const noneDriver: Driver = {
  ...fileDriver,
  async redirect(call, field, { value, mode, isSecret }) {
    if (!fileDriver.takes.includes(mode) || (!isSecret && isFile(call, value))) return undefined;
    throw new AgentError(
      text`${named(field)} takes no text. To list the fields, run: playwright-cli snapshot --interactive-only`,
      whatToDoInstead(field),
    );
  },
  strategies: () => [drop],
};
