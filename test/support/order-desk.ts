import { writeFileSync } from 'node:fs';
import { text as readBody } from 'node:stream/consumers';
import type { Agent, TestSandbox } from './platform';
import { useSite } from './site';

const form = (button: string, script: string) => `<title>新订单</title><h1>新订单</h1>
  <form id=f><label>客户 <input name=customer required></label><label>数量 <input name=quantity value=1></label>
  <label>币种 <select name=currency><option value=1>人民币<option value=2>欧元</select></label>
  <input type=hidden name=payee value=harbour><button>${button}</button></form><p role=status id=m></p>
  <script>f.onsubmit = async (event) => {
    event.preventDefault();
    const order = Object.fromEntries(new FormData(f));
    const send = (path = '/api/orders') => fetch(path, { method: 'POST', body: JSON.stringify(order) });
    ${script}
    m.textContent = await (await send()).text();
  }</script>`;

const CUSTOMERS: Record<string, string> = {
  K101: '青松贸易二部',
  K102: '青松贸易',
  K103: '绿洲物流',
  K104: '海港咖啡',
};

/** A back office that keeps what it is sent. A customer's name chooses how the server answers. */
export function useOrderDesk() {
  const desk = {
    orders: [] as string[],
    refusals: 0,
    deleted: [] as string[],
    button: '保存',
    /** Runs in the page before an order is sent. */
    script: '',
    isSignedIn: true,
    onOrder: (() => undefined) as (order: string) => unknown,
  };
  const users = ['Ann', 'Annie', '王 "小" 芳', 'Bob', '#2'];
  const site = useSite({
    '/new': () =>
      desk.isSignedIn
        ? form(desk.button, desk.script)
        : '<h1>登录</h1><input aria-label=账号><input type=password aria-label=密码>',
    async '/api/orders'(request, response) {
      const { customer, quantity, currency } = JSON.parse(await readBody(request));
      if (customer.startsWith('冻结')) {
        desk.refusals += 1;
        response.statusCode = 422;
        return '客户已冻结';
      }
      if (customer.startsWith('欠款')) return '保存失败：信用额度不足';
      desk.orders.push(`${customer} ${quantity} ${currency}`);
      await desk.onOrder(customer);
      if (customer.startsWith('网关')) response.statusCode = 504;
      return `订单 SO-${1000 + desk.orders.length} 已保存`;
    },
    '/api/other': () => String(desk.orders.push('other')),
    '/users': () => `<table><tr><th>Name<th>Action${users
      .filter((name) => !desk.deleted.includes(name))
      .map((name) => `<tr><td>${name}<td><button>Delete</button>`)
      .join('')}</table><p role=status id=m></p>
      <script>onclick = async ({ target }) => {
        const row = target.closest('tr');
        await fetch('/api/delete', { method: 'POST', body: new URLSearchParams({ name: row.cells[0].textContent }) });
        row.remove();
        m.textContent = 'User deleted';
      }</script>`,
    '/customers'(request) {
      const query = new URL(request.url!, 'http://desk').searchParams.get('q') ?? '';
      const rows = Object.entries(CUSTOMERS)
        .filter(([, name]) => name.includes(query))
        .map(([code, name]) => `<tr><td><a href=/customer?code=${code}>${code}</a><td>${name}`);
      return `<form><input name=q aria-label=搜索></form><table><tr><th>编码<th>名称${rows.join('')}</table>`;
    },
    async '/customer'(request) {
      const code = new URL(request.url!, 'http://desk').searchParams.get('code')!;
      const phone = new URLSearchParams(await readBody(request)).get('phone');
      const form = (attributes = '') =>
        `<form method=post><input name=phone aria-label=电话 ${attributes}><p id=why>${attributes && '该号码已存在'}</p><button>保存</button></form>`;
      if (phone === null) return form();
      if (phone === '110') return form('value=110 aria-invalid=true aria-describedby=why');
      desk.orders.push(`${code} ${phone}`);
      return `<p role=status>已修改客户“${CUSTOMERS[code]}”</p>`;
    },
    async '/api/delete'(request) {
      desk.deleted.push(new URLSearchParams(await readBody(request)).get('name')!);
      return '';
    },
  });
  beforeEach(() => {
    const fresh = { orders: [], deleted: [], refusals: 0, button: '保存', script: '' };
    Object.assign(desk, { ...fresh, isSignedIn: true, onOrder: () => undefined });
  });
  return { desk, site };
}

export function writeSheet(sandbox: TestSandbox, ...rows: string[]) {
  writeFileSync(sandbox.path('orders.csv'), `\ufeff${['客户,数量', ...rows].join('\r\n')}`);
}

/** Enters the example, up to its last click. */
export async function enterExample(agent: Agent, url: string) {
  await agent.ok(`open ${url}/new`);
  await agent.ok('fill-form name=客户 青松贸易 name=数量 250 name=币种 欧元');
}
