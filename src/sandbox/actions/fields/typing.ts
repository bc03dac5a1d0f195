/** Puts text into the focused field with the events that a person's keyboard would send. */

import type { ElementRef } from '../../in-page/protocol/fields';
import { insertUntraced } from '../../stock/runtime/evaluate';
import { passInputGate } from '../../stock/runtime/stoppable';
import type { TabCall } from '../call';
import { isRecorded } from '../targets/element';
import { ACTION_TIMEOUT } from '../targets/obstacles';
import { Editing } from './editing';

const MAX_TYPED_CHARS = 200;
const COMPOSED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]+)/u;
/** The key that browsers report while an input method is composing. */
const PROCESS_KEY = { key: 'Process', windowsVirtualKeyCode: 229 };

export function needsInputMethod(words: string): boolean {
  return COMPOSED.test(words);
}

function isShortLine(words: string): boolean {
  return words.length <= MAX_TYPED_CHARS && !/[\r\n\t]/.test(words);
}

async function compose({ tab, signal }: TabCall, words: string): Promise<void> {
  const devtools = await tab.openDevtools();
  await passInputGate();
  signal.throwIfAborted();
  if (!devtools) return tab.page.keyboard.insertText(words);
  const end = words.length;
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...PROCESS_KEY });
  await devtools.send('Input.imeSetComposition', {
    text: words,
    selectionStart: end,
    selectionEnd: end,
  });
  await tab.page.keyboard.insertText(words);
  await devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', ...PROCESS_KEY });
}

/** Types key by key. Chinese, Japanese and Korean go through an input method. */
export async function typeKeys(call: TabCall, words: string): Promise<void> {
  for (const run of words.split(COMPOSED).filter(Boolean))
    await (needsInputMethod(run) ? compose(call, run) : call.tab.page.keyboard.type(run));
}

/**
 * Replaces the text of the field, or of one part. `byKeys` sends key events, which some pages need
 * to start a search.
 */
export async function writeText(
  editing: Editing,
  value: string,
  { part, byKeys }: { part?: ElementRef; byKeys?: boolean } = {},
): Promise<void> {
  const { call, field, entry } = editing;
  const { page } = call.tab;
  const { isEmpty } = await editing.startWriting(part);
  const hasListener = field.listensTo.keys || field.listensTo.input;
  const typesKeys =
    isShortLine(value) &&
    (field.wantsKeys || (!entry.isSecret && hasListener && (byKeys || needsInputMethod(value))));
  editing.isSettled = false;
  if (!value) {
    if (!isEmpty) await page.keyboard.press('Delete');
  } else if (typesKeys) {
    if (!isEmpty && field.wantsKeys) await page.keyboard.press('Backspace');
    await typeKeys(call, value);
  } else if (entry.isSecret || !isRecorded(call)) {
    await insertUntraced(page, value);
  } else if (!part && field.id === field.namedId) {
    await field.frame.locator(`aria-ref=${field.ref}`).fill(value, ACTION_TIMEOUT);
  } else {
    await page.keyboard.insertText(value);
  }
}
