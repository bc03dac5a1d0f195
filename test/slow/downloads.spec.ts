import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { resolve } from 'node:path';
import { useCases } from '../support/cases';
import { sleep } from '../support/processes';

const SIGN_IN = '<title>Sign in</title><label>Password <input type=password></label>';
const unfinished: ServerResponse[] = [];
const toSignIn = (_, response) => void response.writeHead(302, { location: '/signin' }).end();

const { t, ok, fails, show, visit } = useCases({
  '/signin': SIGN_IN,
  '/guarded.csv': toSignIn,
  '/guarded.pdf': toSignIn,
  '/failing': (_, response) => void response.writeHead(500).end('导出失败'),
  '/table': '<html><table><tr><td>金额</table></html>',
  '/broken': '<!DOCTYPE html><title>系统错误</title>',
  async '/export'(_, response, { searchParams: query }) {
    await sleep(Number(query.get('ms')));
    response.writeHead(200, {
      'content-type': 'text/csv',
      'content-disposition': `attachment; filename="${query.get('name') ?? 'ledger.csv'}"`,
      ...(query.has('cut') && { 'content-length': 5000 }),
    });
    response.write('id,amount\n');
    if (query.has('held')) unfinished.push(response);
    else if (query.has('cut')) setTimeout(() => response.destroy(), Number(query.get('cut')));
    else response.end('1,10\n');
  },
});

const contentIn = (result: string) =>
  readFileSync(
    resolve(t.sandbox.workingDirectory, /Downloaded ".*" to (.*)/.exec(result)![1]),
    'utf8',
  );

describe('wait download', () => {
  test('waits for a file that starts late, and takes each file once', async () => {
    await visit('export-late');
    const result = await ok('click name=Export --quiet && playwright-cli wait download');
    expect(contentIn(result)).toBe('id,amount\n1,10\n');
    expect(await fails('wait download --timeout=200')).toMatch(/no new download.*late\.csv/);
  });

  test('waits for a server that is slow to answer', async () => {
    await visit('export-late');
    const result = await t.agent.sh(
      `playwright-cli click 'name=Yearly export'; playwright-cli wait download`,
    );
    expect(result).toMatch(/wait download[^]*Downloaded "slow.csv"/);
  });

  test('waits for the end of a file', async () => {
    await visit('export-late');
    expect(await ok(`click 'name=Large export'`)).toMatch(
      /Still pending: .*a download.*wait download/,
    );
    expect(await fails('wait download --timeout=200')).toContain('"drip.csv" is still arriving');
    await fails('wait network-idle --timeout=700');
    unfinished.pop()!.end('2,20\n');
    expect(contentIn(await ok('wait download'))).toBe('id,amount\n2,20\n');
  });

  test('fails for a file that broke off', async () => {
    await visit('export-late');
    await ok(`click 'name=Archive export'`);
    expect(await fails('wait download')).toContain('"cut.csv" failed');
  });

  test('does not take the file of an earlier action', async () => {
    await show('<a href="/export?name=old.csv">Old</a><button>New</button>');
    await ok('click name=Old && playwright-cli click name=New');
    expect(await fails('wait download --timeout=200')).toContain('no new download');
  });

  test('fails at once on an error page that came in place of the file', async () => {
    await show('<a href="/failing?token=t0ken">导出</a>');
    await ok('click name=导出 --quiet');
    const result = await fails('wait download');
    expect(result).toContain('an error page in this tab, not a file: GET /failing (500)');
    expect(result).not.toMatch(/Timed out|wait longer/);
  });

  test.each([
    ['<a href=/guarded.csv>导出</a>', 'a page in this tab, not a file: GET /signin (200)'],
    [`<button onclick="fetch('/failing')">导出</button>`, 'last action: GET /failing (500)'],
    ['<a href=/failing target=_blank>导出</a>', 'in a new tab, not a file: GET /failing (500)'],
  ])('says what came in place of the file of %s', async (html, sentence) => {
    await show(html);
    await ok('click name=导出 --quiet');
    expect(await fails('wait download --timeout=200')).toContain(sentence);
  });

  test('gets files from a new tab, and from frames', async () => {
    await visit('export-tab');
    expect(await ok('click name=导出')).toMatch(/Sent: POST \/export \(200\)[^]*ledger\.csv/);
    expect(await ok('wait download')).toContain('Downloaded "ledger.csv"');
    expect(await ok('click name=导出明细 --quiet && playwright-cli wait download')).toContain(
      '"b.csv"',
    );
    const all = await ok('click name=全部导出 --quiet && playwright-cli wait download');
    expect(all.match(/Downloaded "[xyz].csv"/g)).toHaveLength(3);
  });
});

describe('a download that is a web page', () => {
  test.each(['CSV', 'PDF'])('is said to be a sign-in page, for a %s', async (kind) => {
    await visit('expired-download');
    const problem = `is really a sign-in page, titled "Sign in"`;
    expect(await ok(`click 'name=May as ${kind}' --quiet`)).toContain(problem);
    expect(await fails('wait download')).toContain(problem);
  });

  test('is told from a table for Excel', async () => {
    await show('<a href=/table download=a.xls>表</a> <a href=/broken download=b.xls>错</a>');
    expect(await ok('click name=表')).not.toContain('really');
    expect(await ok('click name=错')).toContain('is really an HTML page, titled "系统错误"');
  });
});
