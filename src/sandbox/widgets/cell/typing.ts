/**
 * Types while the focus is on something that takes no text, such as a cell. A grid opens its editor
 * on a key event, but IME text has no key event and would be lost.
 */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { TabCall } from '../../actions/call';
import { needsInputMethod, typeKeys } from '../../actions/fields/typing';
import { focusedField } from '../../actions/targets/element';
import type { Focused } from '../../in-page/protocol/acting';
import { passInputGate } from '../../stock/runtime/stoppable';

const REACTION_MS = 2_000;
const NOT_ON_KEYBOARD = /[^ -~\t\r\n]/;

function isInTable(focused: Focused | undefined): boolean {
  return /cell|grid|row|table/.test(focused?.role ?? '');
}

export function needsOpening(focused: Focused | undefined, words: string): boolean {
  if (focused?.value !== undefined || focused?.hidesFocus) return false;
  return isInTable(focused) ? NOT_ON_KEYBOARD.test(words) : needsInputMethod(words);
}

/** Sends key events for any character, including one that is not on a US keyboard. */
async function pressCharacter({ tab }: TabCall, character: string): Promise<void> {
  const devtools = NOT_ON_KEYBOARD.test(character) && (await tab.openDevtools());
  if (!devtools) return tab.page.keyboard.type(character);
  await passInputGate();
  await devtools.send('Input.dispatchKeyEvent', {
    type: 'keyDown',
    key: character,
    text: character,
  });
  await devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', key: character });
}

async function textAfter(
  { tab, lease }: TabCall,
  press: Promise<void>,
): Promise<string | undefined> {
  await press;
  await lease.letPageReact(REACTION_MS);
  return (await focusedField(tab))?.value;
}

export async function typeOnCell(
  call: TabCall,
  focused: Focused | undefined,
  words: string,
): Promise<void> {
  const { keyboard } = call.tab.page;
  const [first] = words;
  let editorText = await textAfter(call, pressCharacter(call, first));
  if (isInTable(focused)) editorText ??= await textAfter(call, keyboard.press('F2'));
  if (editorText === undefined)
    throw new AgentError(
      text`The focus is in nothing that takes text, so the text did not arrive.`,
      text`Name the field or the cell: playwright-cli fill 'row=<its row> column=<its heading>' <text>`,
    );
  // Typing on a cell replaces its text.
  const replaces = isInTable(focused) && editorText !== first;
  if (replaces) await keyboard.press('ControlOrMeta+a');
  await typeKeys(call, !replaces && editorText.endsWith(first) ? words.slice(first.length) : words);
}
