import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { holdIfNeeded, keyTouch, needsApprovals } from '../actions/approval';
import { needsInputMethod, typeKeys } from '../actions/fields/typing';
import { focusedField, idOf } from '../actions/targets/element';
import { done } from '../command/outcome';
import { needsOpening, typeOnCell } from '../widgets/cell/typing';
import { defineVerb } from './define';

export const type = defineVerb({
  name: 'type',
  needsTab: true,
  kind: 'act',
  expectsEffect: ({ stockFlags }) => stockFlags.submit === true,
  touches: 'in steps',

  async run(call) {
    const { request, stock, tab } = call;
    const [words] = request.args;
    const isSubmitted = request.stockFlags.submit === true;
    const focused = tab.hasModal ? undefined : await focusedField(tab);
    if (focused?.isPassword) {
      call.browser.typed.notePassword(words);
      // The text may be inserted mid-value, where masking would not find it, so hide the whole
      // value.
      await tab.looks.inspector.call(focused.frame, 'hideValue', idOf(focused));
    }
    const opensEditor = needsOpening(focused, words);
    if (!opensEditor && !needsInputMethod(words) && !needsApprovals(call))
      return stock.run(request);
    tab.assertNoModal();
    const code = [`await page.keyboard.type(${JSON.stringify(words)});`];
    if (isSubmitted) code.push(`await page.keyboard.press('Enter');`);
    // A held command is rerun from the start, so check all of it before sending any key.
    await holdIfNeeded(call, keyTouch(isSubmitted || /[\r\n]/.test(words) ? 'Enter' : 'a'));
    if (needsApprovals(call) && /\t./s.test(words))
      throw new AgentError(
        text`Where actions need approval, a Tab ends a \`type\`. Give the rest in another command.`,
      );
    await stock.unlessModal(async () => {
      await (opensEditor ? typeOnCell(call, focused, words) : typeKeys(call, words));
      if (isSubmitted) await tab.page.keyboard.press('Enter');
    });
    return done(...stock.codeSections(code));
  },
});
