import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { enterExample, useOrderDesk, writeSheet } from '../support/order-desk';
import { useAgent } from '../support/platform';
import { daemonsUnder, kill, sleep } from '../support/processes';

const { desk, site } = useOrderDesk();
const t = useAgent();
const ok = (words: string, extra?: object) => t.agent.ok(words, extra);
const fails = (words: string, extra?: object) => t.agent.fails(words, extra);
const sheet = (...rows: string[]) => writeSheet(t.sandbox, ...rows);

/** Each test has a job of its own. Resolves to the command that runs it. */
async function savedJob() {
  const name = `下单-${randomUUID().slice(0, 4)}`;
  await enterExample(t.agent, site.url);
  await ok('click name=保存');
  const saved = await ok(`job-save ${name} 客户=青松贸易 数量=250`);
  return { name, saved, run: `job-run ${name} orders.csv` };
}

test('a job enters each row once, and reports what the page said', async () => {
  const { name, saved, run } = await savedJob();
  expect(saved).toMatch(/2\. fill-form .*\{客户\}.*\{数量\}[^]*sends POST \/api\/orders/);
  expect(saved).toContain('The same in every row: 币种 "欧元".');

  sheet('青松贸易,250.00', '绿洲物流,40', '绿洲物流,40', '"=HYPERLINK(""x"")",', '--help,7');
  const result = await ok(run);
  expect(result).toContain('5 rows: 4 done now, 1 done earlier');
  const entered = ['绿洲物流 40 2', '绿洲物流 40 2', '=HYPERLINK("x") 1 2', '--help 7 2'];
  expect(desk.orders).toEqual(['青松贸易 250 2', ...entered]);
  const path = /share '?([^'\n]+)/.exec(result)![1];
  expect(readFileSync(path, 'utf8')).toMatch(
    /^\ufeff行号,客户,数量,结果[^]*3,绿洲物流,40,已完成,订单 SO-1002 已保存[^]*"'=HYPERLINK/,
  );

  sheet('新客户,1', '绿洲物流,40', '绿洲物流,40', '绿洲物流,40');
  expect(await ok(run)).toContain('2 done now, 2 done earlier');
  expect(await ok(`job-run ${name} 客户=新客户 数量=1`)).toContain('add --again');
  expect(await ok(`job-run ${name} 客户=新客户 数量=1 --again`)).toContain('SO-1008');
  expect(desk.orders).toHaveLength(8);
});

test('mistakes are refused before anything runs', async () => {
  const { name, run } = await savedJob();
  expect(await fails(`job-save ${name} 客户=绿洲物流`)).toMatch(
    /in none of its steps[^]*"青松贸易"/,
  );
  expect(await fails('job-save ../x 客户=青松贸易')).toContain('cannot name a job');
  writeFileSync(t.sandbox.path('orders.csv'), '顾客,数量\n甲,1');
  expect(await fails(run)).toContain('the job needs "客户"');
  expect(await fails('job-run nothing orders.csv')).toContain(`${name} (客户, 数量)`);

  await ok('goto /new');
  await ok('fill-form name=客户 绿洲物流 name=数量 40');
  await ok('click name=保存');
  expect(await fails(`job-save ${name} 客户=绿洲物流 数量=40`)).toContain('--from=4');
  expect(await fails(`job-save ${name} --from=4 客户=绿洲物流`)).toContain('under the columns');

  desk.isSignedIn = false;
  await ok(`open ${site.url}/new`);
  await ok('fill-form name=账号 clerk name=密码 tea-time-42');
  expect(await fails('job-save login 账号=clerk')).toContain('types a password');
  expect(desk.orders).toHaveLength(2);
});

test('a refused row is noted, and a row in doubt is never sent again', async () => {
  const { run } = await savedJob();
  sheet('冻结公司,1', '甲,2', '欠款公司,3', '网关公司,4', '乙,5', ',6');
  const result = await fails(run);
  expect(result).toContain('2 done now, 3 refused, 1 to check');
  expect(result).toMatch(/nothing saved:\n- line 2 .*422.*客户已冻结.*\n- line 7 /);
  expect(result).toMatch(/after they were sent.*\n- line 4 .*信用额度不足/);
  expect(result).toMatch(/check each:\n- line 5 \(网关公司 \| 4\).*504/);

  await fails(run);
  expect([desk.refusals, desk.orders.length]).toEqual([2, 4]);
  sheet('解冻公司,1', '甲,2', '乙,5');
  expect(await ok(run)).toContain('1 done now, 2 done earlier');
});

test('three refusals in a row, or a lost login, stop the run', async () => {
  const { run } = await savedJob();
  sheet('冻结1,1', '冻结2,1', '冻结3,1', '甲,1', '乙,1');
  expect(await fails(run)).toMatch(/third row in a row[^]*3 refused, 2 not run/);

  desk.onOrder = () => (desk.isSignedIn = false);
  expect(await fails(run)).toMatch(
    /line 6 .*asks for a sign-in[^]*1 done now, 3 refused, 1 not run/,
  );
  desk.isSignedIn = true;
  expect(await fails(run)).toContain('1 done now, 1 done earlier and not sent again, 3 refused');
  expect(desk.refusals).toBe(3);
});

test('where the page has changed, one row by hand mends the job', async () => {
  const { name, run } = await savedJob();
  sheet('甲公司,11', '乙公司,12');
  desk.button = '提交';
  expect(await fails(run)).toMatch(/line 2 .*not as it was[^]*Step 3 \(click .*保存[^]*job-save/);
  await ok('goto /new');
  await ok('fill-form name=客户 甲公司 name=数量 11');
  await ok('click name=提交');
  await ok(`job-save ${name} 客户=甲公司 数量=11`);
  await ok(run);
  expect(desk.orders).toEqual(['青松贸易 250 2', '甲公司 11 1', '乙公司 12 1']);
});

test('a value names a record, whatever its characters', async () => {
  await ok(`open ${site.url}/users`);
  await ok(`click 'tr:has-text("Bob") button'`);
  expect(await ok('job-save remove-user Name=Bob')).toContain('row="{Name}"');
  writeFileSync(t.sandbox.path('users.csv'), 'name\nAnn\nNobody\n"王 ""小"" 芳"\n#2\n');
  expect(await fails('job-run remove-user users.csv')).toContain('3 done now, 1 refused');
  expect(desk.deleted).toEqual(['Bob', 'Ann', '王 "小" 芳', '#2']);
});

test('a message may call the record by a name that is in no column', async () => {
  await ok(`open ${site.url}/customers`);
  await ok(`click 'row=K101 role=link'`);
  await ok('fill name=电话 5550101 --submit');
  await ok('job-save phone 编码=K101 电话=5550101');
  writeFileSync(t.sandbox.path('phones.csv'), '编码,电话\nK103,5550103\nK104,110');
  expect(await fails('job-run phone phones.csv')).toMatch(/1 done now, 1 refused[^]*已存在/);
  expect(desk.orders).toEqual(['K101 5550101', 'K103 5550103']);
});

test("a step on a search's result follows each row's search", async () => {
  await ok(`open ${site.url}/customers`);
  await ok('fill name=搜索 青松贸易二部 --submit');
  await ok('click name=K101');
  await ok('fill name=电话 5550101 --submit');
  await ok('job-save found 名称=青松贸易二部 电话=5550101');
  await ok('job-run found 名称=青松贸易 电话=5550102');
  expect(desk.orders).toEqual(['K101 5550101', 'K102 5550102']);
});

test('a run stops before its deadline, survives a crash, and goes on', async () => {
  const { run } = await savedJob();
  const rows = Array.from({ length: 8 }, (_, index) => `客户${index},${index + 1}`);
  sheet(...rows);
  desk.onOrder = () => sleep(1_500);
  expect(await fails(run, { timeout_sec: 10 })).toContain('To go on, run: playwright-cli job-run');

  const next = `客户${desk.orders.length - 1}`;
  desk.onOrder = () => kill(daemonsUnder(t.sandbox.workingDirectory));
  expect(await fails(run)).toContain('BROWSER_LOST');
  desk.onOrder = () => undefined;
  expect(await fails(run)).toMatch(new RegExp(`1 to check[^]*check each:\n- line \\d \\(${next} `));
  expect(desk.orders.slice(1)).toEqual(rows.map((row) => `${row.replace(',', ' ')} 2`));
});

test("a job is its user's, in any conversation", async () => {
  const { name, run } = await savedJob();
  sheet('青松贸易,250', '甲,1');
  const later = t.host.agent(t.sandbox);
  expect(await later.ok(run)).toContain('1 done now, 1 done earlier');
  await later.ok('close');
  expect(await later.ok('open')).toMatch(/Saved jobs.*\(客户, 数量\)/);
  await later.ok('close');

  for (const who of [{ userId: 'user-2' }, { xpertId: 'other-team' }, { userId: null }])
    expect(await t.host.agent(t.sandbox, who).ok('job-list')).toContain('No job is saved');
  await later.ok(`job-delete ${name}`);
  expect(await ok('job-list')).not.toContain(name);
});
