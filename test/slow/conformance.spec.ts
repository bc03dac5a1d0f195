import { readFileSync, writeFileSync } from 'node:fs';
import { text as readBody } from 'node:stream/consumers';
import { shellWord } from '../../src/shared/text/shell-word';
import { buildForms, ENTRIES, TABLES } from '../support/libraries';
import { useAgent } from '../support/platform';
import { useSite } from '../support/site';

/** The kind, its label, the command, the value, and what the application must then send. */
const FIELDS: [string, string, string, string, object][] = [
  ['Text', '姓名', 'fill', '张三', { name: '张三' }],
  ['Text area', '备注', 'fill', '第一行\n  第二行', { note: '第一行\n  第二行' }],
  ['Number', '数量', 'fill', '42', { count: 42 }],
  ['Drop-down', '状态', 'select', '已驳回', { state: 'id-已驳回' }],
  ['Searchable', '币种', 'select', '日元', { currency: 'id-日元' }],
  ['Remote', '客户', 'select', '青松物流', { client: 'id-青松物流' }],
  ['Long or virtual', '仓库', 'select', '第145仓库', { store: 'id-第145仓库' }],
  ['Multiple', '角色', 'select', '审核员，出纳', { roles: ['id-审核员', 'id-出纳'] }],
  ['Type-ahead', '站名', 'select', '青石港', { station: '青石港' }],
  ['Cascader', '地区', 'select', '浙江/杭州/西湖', { region: 'id-西湖' }],
  ['Tree select', '部门', 'select', '总部/财务部/结算组', { department: 'id-结算组' }],
  ['Tags', '标签', 'fill-form', '加急，内部', { tags: ['加急', '内部'] }],
  ['Switch', '启用', 'check', '是', { enabled: true }],
  ['Checkbox', '同意条款', 'check', '是', { agreed: true }],
  ['Checkbox group', '通知', 'fill-form', '邮件，电话', { channels: ['邮件', '电话'] }],
  ['Radio group', '类型', 'select', '企业', { type: '企业' }],
  ['Segmented', '运输', 'select', '空运', { shipping: '空运' }],
  ['Slider', '折扣', 'fill', '35', { discount: 35 }],
  ['Date', '交货日期', 'fill', '2031-03-04', { due: '2031-03-04' }],
  ['Read-only date', '签收日期', 'fill', '2031-03-04', { signed: '2031-03-04' }],
  ['Time', '时间', 'fill', '17:30', { time: '17:30' }],
  ['Range', '有效期', 'fill', '2031-03-04 ~ 2031-04-10', { period: ['2031-03-04', '2031-04-10'] }],
  ['Code boxes', '验证码', 'fill', '471100', { code: '471100' }],
  ['File', '附件', 'fill', '收据.txt', { file: '收据.txt' }],
];

/** The kinds that a library has no component for. */
const LACKS = {
  MUI: ['Cascader', 'Tree select', 'Read-only date', 'Range', 'Code boxes'],
  'React Aria': ['Cascader', 'Tree select', 'Tags', 'Read-only date', 'Code boxes'],
  Shoelace: [
    'Searchable',
    'Remote',
    'Type-ahead',
    'Cascader',
    'Tree select',
    'Tags',
    'Read-only date',
    'Range',
    'Code boxes',
    'File',
  ],
  'jQuery UI, Select2': [
    'Cascader',
    'Tree select',
    'Switch',
    'Time',
    'Range',
    'Code boxes',
    'File',
  ],
};
const has = (library: string, kind: string) => !LACKS[library]?.includes(kind);

let forms: Record<string, string>;
let sent: any;
const site = useSite({
  '/save': async (request) => String((sent = JSON.parse(await readBody(request)))),
  '*': (_, __, { pathname }) => forms[pathname] ?? '',
});
const t = useAgent();

beforeAll(async () => {
  forms = await buildForms();
  writeFileSync(t.sandbox.path('收据.txt'), '418.20');
  await t.agent.ok('open');
}, 400_000);

async function save() {
  sent = undefined;
  await t.agent.ok('click name=保存');
  return sent;
}

describe.each(Object.entries(ENTRIES))('%s', (library, entry) => {
  const fields = FIELDS.filter(([kind]) => has(library, kind));
  const load = () => t.agent.ok(`goto ${site.url}/${entry}`);

  describe('one command sets', () => {
    beforeAll(load);
    test.each(fields)('%s', async (_, label, verb, value, expected) => {
      const result = await t.agent.ok(
        `${verb} name=${label} ${verb === 'check' ? '' : shellWord(value)}`,
      );
      expect(result).not.toMatch(/read back|nothing is chosen/i);
      expect(await save()).toMatchObject(expected);
    });
  });

  test('one `fill-form` of labels sets them all, and a second changes nothing', async () => {
    await load();
    const pairs = fields.map(([, label, , value]) => `name=${label} ${shellWord(value)}`);
    const all = Object.assign({}, ...fields.map((field) => field[4]));
    for (const given of [pairs, pairs.filter((pair) => !pair.startsWith('name=附件'))]) {
      expect(await t.agent.ok(`fill-form ${given.join(' ')}`)).not.toContain('NOT READ BACK');
      expect(await save()).toMatchObject(all);
    }
  });

  test('a field is one line, with its label, its value and its error', async () => {
    await load();
    expect(await t.agent.fails('fill name=姓名 五个字的名')).toContain(
      'The page says: "最多四个字"',
    );
    const lines = (await t.agent.ok('snapshot --interactive-only'))
      .replace(/ \[(ref=\w+|active)\]/g, '')
      .split('\n');
    const linesWith = (words: string) =>
      lines.filter((line) => line.includes(words)).map((line) => line.trim());
    expect(linesWith('姓名')).toEqual([
      '- textbox "姓名" [invalid] [required] [error="最多四个字"]: 五个字的名',
    ]);
    expect(linesWith('待审核')).toEqual(['- combobox "状态": 待审核']);
    expect(linesWith('"角色"')).toEqual(['- combobox "角色": 审核员']);
    expect(linesWith('请选择')).toEqual([]);
  });

  test('what is refused fails, and leaves the form as it was', async () => {
    await load();
    await t.agent.ok('fill name=姓名 张三');
    const before = await save();
    expect(await t.agent.fails('fill name=数量 250')).toMatch(/kept "99", not "250".*put back/);
    expect(await t.agent.fails('select name=状态 已作废')).toContain(
      'Options: "待审核", "已通过", "已驳回"',
    );
    expect(await t.agent.fails('select name=币种 欧元')).toContain('"人民币", "港币", "日元"');
    expect(await t.agent.fails('fill-form name=角色 出纳，老板')).toContain('No option "老板"');
    expect(await t.agent.ok('snapshot')).not.toMatch(/欧元|老板|港币|已通过/);
    expect(await save()).toEqual(before);
  });

  test('`fill-form` replaces several choices, and `select` adds to them', async () => {
    await load();
    await t.agent.ok('fill-form name=姓名 张三 name=角色 出纳');
    await t.agent.ok('select name=角色 访客');
    expect((await save()).roles).toEqual(['id-出纳', 'id-访客']);
  });
});

describe.each(TABLES)('the table of %s', (entry) => {
  const rows = Array.from(
    { length: 120 },
    (_, index) => `D${1001 + index},客户${index % 7},${index * 3}`,
  );
  const csvOf = (count: number) => `单号,客户,金额\n${rows.slice(0, count).join('\n')}\n`;

  test('is one table, and is read over its pages', async () => {
    await t.agent.ok(`goto ${site.url}/${entry}`);
    expect(await t.agent.ok('read role=table --csv')).toBe(csvOf(50));
    expect(await t.agent.ok('read')).toContain('| 单号 | 客户 | 金额 |\n| - | - | - |\n| D1001 |');
    expect(await t.agent.ok('read --csv --next=name~=next')).toBe(csvOf(120));
  });

  test('says that it is virtual, and is read whole by --all and by scrolling', async () => {
    await t.agent.ok(`goto '${site.url}/${entry}?virtual'`);
    let seen = await t.agent.ok('read --csv');
    expect(seen).toMatch(/only some of its rows.*--csv --all/);
    expect(await t.agent.ok('read --csv --all')).toBe(csvOf(120));
    for (let step = 0; step < 4; step++)
      seen += await t.agent.ok('scroll down --quiet && playwright-cli read --csv');
    for (const row of rows.slice(0, 25)) expect(seen).toContain(row);
  });
});

test('the docs have this table', () => {
  const rowOf = (kind: string) =>
    Object.keys(ENTRIES).map((library) => (has(library, kind) ? 'Set' : 'None'));
  const rows = FIELDS.map(([kind]) => `| ${[kind, ...rowOf(kind)].join(' | ')} |`);
  expect(readFileSync('docs/fields.md', 'utf8')).toContain(rows.join('\n'));
});
