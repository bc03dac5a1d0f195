import { useCases } from '../support/cases';
import { buildPages } from '../support/libraries';

/** Rows and cells in editable grids by other people, checked against each grid's own data. */

const GRIDS = { 'AG Grid': 'ag-grid.mjs', Tabulator: 'tabulator.mjs' };

let pages: Record<string, string>;
beforeAll(async () => {
  pages = await buildPages('grids', Object.values(GRIDS), 'width:900px;height:500px');
}, 300_000);

const serve = (_, __, { pathname }) => pages[pathname];
const { ok, fails, value, visit } = useCases(
  Object.fromEntries(Object.values(GRIDS).map((entry) => [`/${entry}`, serve])),
);

describe.each(Object.entries(GRIDS))('%s', (_, entry) => {
  beforeEach(() => visit(entry));
  afterEach(async () => expect(await value('openEditors()')).toBe(0));

  test('each kind of cell is set, in a row that is not drawn', async () => {
    const values = {
      客户: '华东贸易',
      数量: 615,
      状态: '已审核',
      加急: true,
      交期: '2031-05-06',
      说明: '周五前送到',
      备注: 'Side door',
    };
    const pairs = Object.entries(values).map(
      ([column, words]) => `'row=SO-1060 column=${column}' '${words}'`,
    );
    expect(await ok(`fill-form ${pairs.join(' ')}`)).not.toContain('NOT READ BACK');
    expect(Object.values(await value(`order('SO-1060')`))).toEqual([
      'SO-1060',
      ...Object.values(values),
    ]);
  });

  test('a control is pressed by its row, and a row with an undrawn twin is refused', async () => {
    await ok(`click 'row=#last name=删除'`);
    expect(await fails(`click 'row=客户7 name=删除'`)).toMatch(/row=SO-1007[^]*row=SO-1070/);
    expect(await value('deleted')).toEqual(['SO-1079']);
  });

  test('a refused edit changes nothing', async () => {
    await fails(`fill -- 'row=#2 column=数量' -5`);
    expect(await fails(`select 'row=#2 column=状态' 作废`)).toContain('No option "作废"');
    expect(await fails(`fill 'row=#2 column=单号' X`)).toContain('opened no editor');
    expect(await value(`order('SO-1001')`)).toMatchObject({ quantity: 20, status: '新建' });
  });

  test('the result says when the row is sorted or filtered away', async () => {
    expect(await ok(`fill 'row=#1 column=数量' 5000`)).toContain('Its row has moved to #80');
    expect(await ok(`select 'row=#1 column=状态' 已发货`)).toContain('its row has left the list');
    expect(await value(`[order('SO-1000').quantity, order('SO-1001').status]`)).toEqual([
      5000,
      '已发货',
    ]);
  });

  test('Chinese text that is typed on a cell arrives', async () => {
    await ok(`click 'row=#3 column=客户'`);
    await ok('press ControlOrMeta+a');
    await ok('type 华南茶业 --submit');
    expect(await value(`order('SO-1002').customer`)).toBe('华南茶业');
  });
});
