/** Gives a value to whatever takes text or a number. */
import { AgentError } from '../../../contract/errors';
import { own, text, type Text } from '../../../contract/text';
import { named } from '../../model/naming';
import { fold } from '../../model/tree';
import type { TabCall } from '../define';
import { holdChangeOf, holdIfNeeded, keyTouch } from './approval';
import { partRefusal, setEditor, setEditorPart } from './editors';
import { currentControl, UNTIL_AT_REST, type Control, type ReadsBack } from './fields';
import { setStepper } from './steppers';
import { idOf } from './subject';
import { setText, type Entry } from './text-fields';

function otherWayToSet({ kind, ref }: Control): Text {
  const target = own(ref);
  if (kind === 'select' || kind === 'popup')
    return text`playwright-cli select ${target} '<option>'`;
  if (kind === 'toggle') return text`playwright-cli check ${target}`;
  if (kind === 'file' || kind === 'group')
    return text`playwright-cli fill-form ${target} '<value>'`;
  return text`playwright-cli query role=textbox`;
}

/** Words that are one line of many must not stand for all of them. */
function requireWholeTarget({ subject: { words }, shownText = '', editor, ref }: Control): void {
  const lineCount = (content: string): number =>
    content.split('\n').filter((line) => line.trim()).length;
  const isPart =
    words !== undefined && lineCount(shownText) > 1 && fold(shownText).length > words.length;
  if (isPart) throw partRefusal(editor?.ref ?? ref);
}

export async function fillControl(
  call: TabCall,
  control: Control,
  entry: Entry,
): Promise<ReadsBack> {
  requireWholeTarget(control);
  await holdChangeOf(call, control);
  switch (control.kind) {
    case 'text':
    case 'picker':
    case 'typeahead':
      return setText(call, control, entry);
    case 'editor':
      return setEditor(call, control, entry);
    case 'editor part':
      return setEditorPart(call, control, entry);
    case 'stepper':
      if (!entry.isSecret) return setStepper(call, control, entry.value);
  }
  throw new AgentError(text`${named(control)} takes no text. Run: ${otherWayToSet(control)}`);
}

/** Lets the page run its own checks, some of which wait until the field is left. */
export async function letPageCheck({ tab, lease, stock }: TabCall, last: Control): Promise<void> {
  await stock.unlessModal(async () => {
    await lease.settle(UNTIL_AT_REST);
    if (tab.hasModal || tab.network.navigatingTo || last.frame.isDetached()) return;
    if (await tab.sight.reader.call(last.frame, 'commit', idOf(last)))
      await lease.settle(UNTIL_AT_REST);
  });
}

/** False when the field is gone, as when the page has sent its form by itself. */
export async function pressEnterIn(call: TabCall, control: Control): Promise<boolean> {
  const { tab, stock } = call;
  const now = await currentControl(call, control);
  if (!now || !(await tab.sight.reader.call(now.frame, 'focus', idOf(now)))) return false;
  await holdIfNeeded(call, keyTouch('Enter'));
  await stock.unlessModal(() => tab.page.keyboard.press('Enter'));
  return true;
}
