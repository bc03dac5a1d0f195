// A sales order in Tryton, under the list of exceptions that docs/approvals.md gives.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { TRYTON_LOGIN } from '../tasks/tryton.mjs';

const SIGN_IN = ['common.db.login', 'model.res.user.device.renew'];
const WRITES = ['model.sale.sale.create', 'model.sale.sale.quote'];
const DESCRIPTION = '春茶订单';
const LINES = [
  ['Green tea', 12],
  ['龙井茶', 3],
  ['Green tea, organic', 5],
  ['茶杯', 24],
  ['Teapot', 1],
];

export function documentedList(host) {
  const manual = readFileSync('docs/approvals.md', 'utf8');
  const [, list] = /### Example: Tryton[^]*?```text\n([^]*?)```/.exec(manual);
  return list.replaceAll('erp.example.com', host);
}

async function enterOrder({ call, ref, fileOf }, url) {
  const fields = ['Product', 'Quantity', 'Unit Price'];
  const data = LINES.map((line) => [...line, 8]);
  writeFileSync(fileOf('approved.csv'), Papa.unparse({ fields, data }));
  await call(`open '${url}/#harbour/model/sale.sale'`);
  await call(
    `fill ${ref('textbox "User name"')} ${TRYTON_LOGIN.user} --submit --quiet`,
    `fill 'role=textbox name~=Password' ${TRYTON_LOGIN.password} --submit --quiet`,
    `click 'role=button name=New' --quiet`,
    `fill-form name=Party 上海明珠贸易 'name=Sale Date' 2031-03-04 'role=textbox name=Description' ${DESCRIPTION} --quiet`,
    `query 'role=columnheader name=Product'`,
    `query 'role=button name=New'`,
  );
  await call(
    `fill-rows ${ref('columnheader "Product"')} approved.csv --add=${ref('(in row "Lines')} --quiet`,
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
    assert.match(saving, /Quantity.*24/);
    assert.doesNotMatch(cards.join(), new RegExp(`NOT SENT SO|${TRYTON_LOGIN.password}`));
    assert.deepEqual(
      tryton.query(`select state, quantity from sale_sale join sale_line on sale = sale_sale.id
        where sale_sale.description = '${DESCRIPTION}' order by sequence, sale_line.id`),
      LINES.map(([, quantity]) => ['quotation', quantity]),
    );
    console.log(`The person was asked about:\n${asked.join('\n')}`);
  },
};
