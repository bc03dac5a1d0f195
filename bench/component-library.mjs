// A task on Ant Design's form and table. The pages are those of the conformance tests.
import { resolve } from 'node:path';
import { text as readBody } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { build } from 'esbuild';
import { ORDERS } from '../test/fixtures/libraries/data.mjs';
import { interleaved, peer, ROUNDS, table, total, us, withBrowsers } from './contest.mjs';
import { median, serve, timed } from './harness.mjs';

const SESSION = 'library';
const FORM = 'antd.jsx';
const TABLE = 'antd-table.jsx';
/** The peer's click returns before the page has sent its request. This wait is not timed. */
const SAVE_WAIT_MS = 500;

/** The peer's commands to click each option in turn. Its next click fails while the list covers the target. */
function pick(...labels) {
  const clicks = labels.flatMap((label) => {
    const option = `[title="${label}"]:is(.ant-select-item, .ant-cascader-menu-item)`;
    // The list is in the DOM before its opening animation has made it visible.
    const isVisible = `document.querySelector('${option}')?.checkVisibility({ opacityProperty: true })`;
    return [
      ['wait', '--fn', isVisible],
      ['click', option],
    ];
  });
  const hasClosed = `!document.querySelector('.ant-select-dropdown:not(.ant-select-dropdown-hidden)')`;
  return [...clicks, ['wait', '--fn', hasClosed]];
}

/** Each field's label, our value, the peer's commands, and what the application must then send. */
const FIELDS = [
  ['姓名', '张三', [['fill', '#name', '张三']], { name: '张三' }],
  ['备注', '月底前发货', [['fill', '#note', '月底前发货']], { note: '月底前发货' }],
  ['数量', '42', [['fill', '#count', '42']], { count: 42 }],
  ['状态', '已驳回', [['click', '#state'], ...pick('已驳回')], { state: 'id-已驳回' }],
  ['币种', '日元', [['click', '#currency'], ...pick('日元')], { currency: 'id-日元' }],
  [
    '客户',
    '青松物流',
    [['fill', '#client', '青松物流'], ...pick('青松物流')],
    { client: 'id-青松物流' },
  ],
  [
    '地区',
    '浙江/杭州/西湖',
    [['click', '#region'], ...pick('浙江', '杭州', '西湖')],
    { region: 'id-西湖' },
  ],
  ['启用', '是', [['click', '#enabled']], { enabled: true }],
  ['同意条款', '是', [['check', '#agreed']], { agreed: true }],
  ['类型', '企业', [['find', 'text', '企业', 'click']], { type: '企业' }],
  [
    '交货日期',
    '2031-03-04',
    [
      ['fill', '#due', '2031-03-04'],
      ['press', 'Tab'],
    ],
    { due: '2031-03-04' },
  ],
];

/** Each step is one call. */
function stepsOfOurs(url) {
  const run = (words) => () => us.run(SESSION, words);
  const pairs = FIELDS.map(([label, value]) => `name=${label} ${value}`);
  return {
    'Open the form': run(`goto ${url}/${FORM}`),
    'Fill it in': run(`fill-form ${pairs.join(' ')}`),
    'Save it': run('click name=保存'),
    'Open the table': run(`goto ${url}/${TABLE}`),
    'Read its three pages': run('read --csv --next=name~=next'),
  };
}

/** The peer sees the page whenever we do, and is given the selectors and what to wait for. */
function stepsOfPeer(url) {
  const run = (commands) => () => peer.batch(SESSION, commands);
  const look = ['snapshot', '-i', '-c', '--delta'];
  const readPage = (firstOrder) => [
    ['wait', '--text', firstOrder],
    ['get', 'text', '.ant-table-tbody'],
  ];
  const nextPage = ['click', '.ant-pagination-next'];
  return {
    'Open the form': run([['open', `${url}/${FORM}`], ['wait', '#name'], look]),
    'Fill it in': run([...FIELDS.flatMap(([, , commands]) => commands), look]),
    'Save it': run([['click', '[type=submit]']]),
    'Open the table': run([['open', `${url}/${TABLE}`], ['wait', '.ant-table-row'], look]),
    'Read its three pages': run([
      ...readPage('D1001'),
      nextPage,
      ...readPage('D1051'),
      nextPage,
      ...readPage('D1101'),
    ]),
  };
}

async function buildPages() {
  const outfile = resolve('.cache/bench/libraries.mjs');
  await build({ entryPoints: ['test/support/libraries.ts'], format: 'esm', outfile });
  const libraries = await import(outfile);
  return libraries.buildPages('libraries', [FORM, TABLE], 'max-width:640px;padding:20px');
}

async function serveApplication() {
  const pages = await buildPages();
  const saves = [];
  const site = await serve(async ({ pathname, searchParams }, request) => {
    if (pathname === '/delay') await sleep(Number(searchParams.get('ms')));
    if (pathname === '/save') saves.push(JSON.parse(await readBody(request)));
    return pages[pathname] ?? '';
  });
  return { ...site, saves };
}

function countRightFields(saved = {}) {
  const isRight = ([key, value]) => isDeepStrictEqual(saved[key], value);
  return FIELDS.filter(([, , , expected]) => Object.entries(expected).every(isRight)).length;
}

function countRightRows(output) {
  const cells = ` ${output.split(/[\s,]+/).join(' ')} `;
  return ORDERS.filter(({ no, who, sum }) => cells.includes(` ${no} ${who} ${sum} `)).length;
}

async function runTask(tool, application) {
  const steps = (tool === us ? stepsOfOurs : stepsOfPeer)(application.url);
  const results = [];
  for (const [name, run] of Object.entries(steps)) {
    const { ms, value: output } = await timed(run);
    if (/^Exit code/m.test(output)) console.error(`${tool.name}, ${name}: ${output.slice(-500)}`);
    if (name === 'Save it') await sleep(SAVE_WAIT_MS);
    results.push({ name, ms, chars: output.length, output });
  }
  const saves = application.saves.splice(0);
  return {
    results,
    rightFields: saves.length === 1 ? countRightFields(saves[0]) : 0,
    rightRows: countRightRows(results.at(-1).output),
  };
}

function printResults(tools, runs) {
  const medians = (figureOf) => runs.map((all) => median(all.map(figureOf)));
  const roundsWith = (isRight) => runs.map((all) => all.filter(isRight).length);
  const stepRows = runs[0][0].results.map(({ name }, index) => [
    `${name} (ms)`,
    medians(({ results }) => results[index].ms),
  ]);
  table(`Ant Design's form and table: medians of ${ROUNDS} rounds`, tools, [
    ...stepRows,
    ['Whole task (ms)', medians(({ results }) => total(results, 'ms'))],
    ['Calls', medians(({ results }) => results.length)],
    ['Characters', medians(({ results }) => total(results, 'chars'))],
    [
      `Rounds that saved all ${FIELDS.length} fields right`,
      roundsWith(({ rightFields }) => rightFields === FIELDS.length),
    ],
    [
      `Rounds that read all ${ORDERS.length} rows right`,
      roundsWith(({ rightRows }) => rightRows === ORDERS.length),
    ],
  ]);
}

export const SECTIONS = {
  async library() {
    const tools = [us, peer];
    const application = await serveApplication();
    const runRounds = (rounds) => interleaved(tools, rounds, (tool) => runTask(tool, application));
    try {
      await withBrowsers(tools, [SESSION], async () => {
        await runRounds(1);
        printResults(tools, await runRounds(ROUNDS));
      });
    } finally {
      application.close();
    }
  },
};
