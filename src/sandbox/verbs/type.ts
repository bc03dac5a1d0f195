import { keyTouch } from '../actions/approval';
import { needsInputMethod, typeKeys } from '../actions/fields/typing';
import { done } from '../command/outcome';
import { defineVerb } from './define';

export const type = defineVerb({
  name: 'type',
  needsTab: true,
  kind: 'act',
  expectsEffect: ({ stockFlags }) => stockFlags.submit === true,
  touches: ({ args, stockFlags }) =>
    keyTouch(stockFlags.submit || /[\r\n]/.test(args[0]) ? 'Enter' : 'a'),

  async run(call) {
    const { request, stock, tab } = call;
    const [words] = request.args;
    if (!needsInputMethod(words)) return stock.run(request);
    tab.assertNoModal();
    const code = [`await page.keyboard.type(${JSON.stringify(words)});`];
    if (request.stockFlags.submit) code.push(`await page.keyboard.press('Enter');`);
    await stock.unlessModal(async () => {
      await typeKeys(call, words);
      if (request.stockFlags.submit) await tab.page.keyboard.press('Enter');
    });
    return done(...stock.codeSections(code));
  },
});
