// A sales order in Tryton, under the list of exceptions that docs/approvals.md gives.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { TRYTON_LOGIN } from '../tasks/tryton.mjs';

const SIGN_IN = ['common.db.login', 'model.res.user.device.renew'];
const WRITES = ['model.sale.sale.create', 'model.sale.sale.quote'];
const DESCRIPTION = '春茶订单';

function documentedList(host) {
  const manual = readFileSync('docs/approvals.md', 'utf8');
  const [, list] = /### Example: Tryton[^]*?```text\n([^]*?)```/.exec(manual);
  return list.replaceAll('erp.example.com', host);
}

async function enterOrder({ call, ref }, url) {
  await call(`open '${url}/#harbour/model/sale.sale'`);
  await call(
    `fill ${ref('textbox "User name"')} ${TRYTON_LOGIN.user} --submit --quiet`,
    `fill 'role=textbox name~=Password' ${TRYTON_LOGIN.password} --submit --quiet`,
    `click 'role=button name=New' --quiet`,
    `click 'role=textbox name=Party' --quiet`,
    'type 上海明珠 --quiet',
    `click 'role=link name=上海明珠贸易' --quiet`,
    `fill 'role=textbox name=Description' ${DESCRIPTION} --quiet`,
    `click '[role=tabpanel] button[title=New]:visible >> nth=1' --quiet`,
    `click 'role=textbox name=Product' --quiet`,
    'type Teapot --quiet',
    `click 'role=link name~=Teapot' --quiet`,
    `fill 'role=textbox name=Quantity' 3 --quiet`,
    `click 'role=button name=OK' --quiet`,
    `click 'role=button name=Save' --quiet`,
    `click 'role=button name=Quote' --quiet`,
  );
}

export const APPROVAL_TASKS = {
  async 'Tryton: an order under confirmWrites'(_, { tryton }, newAgent) {
    const confirmWrites = documentedList(new URL(tryton.url).host);
    const agent = await newAgent({ config: { confirmWrites } });
    await enterOrder(agent, tryton.url);

    const { cards } = agent;
    const asked = cards.flatMap((card) => card.match(/(?<=[ |])(common|model|wizard)\.[\w.]+/g));
    assert.deepEqual(
      asked.filter((method) => !SIGN_IN.includes(method)),
      WRITES,
    );
    const saving = cards.find((card) => card.includes(WRITES[0]));
    assert.match(saving, /Party: 上海明珠贸易 \(/);
    assert.match(saving, new RegExp(`Description: ${DESCRIPTION} \\(sent as shown\\)`));
    assert.match(saving, /Quantity: 3\S* \(sent as/);
    assert.doesNotMatch(cards.join(), new RegExp(`NOT SENT SO|${TRYTON_LOGIN.password}`));
    assert.deepEqual(
      tryton.query(`select state, quantity from sale_sale join sale_line on sale = sale_sale.id
        where sale_sale.description = '${DESCRIPTION}'`),
      [['quotation', 3]],
    );
    console.log(`The person was asked about:\n${asked.join('\n')}`);
  },
};
