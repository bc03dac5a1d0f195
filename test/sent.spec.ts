import { text } from 'node:stream/consumers';
import { useCases } from './support/cases';
import { eventually, sleep } from './support/processes';
import { closedPort } from './support/site';

const TOKEN = 'tok-密 9f3a71';
const { site, ok, fails, show, visit, value } = useCases(
  {
    async '/api'(request, response, { searchParams }) {
      await text(request);
      await sleep(Number(searchParams.get('ms')));
      response.statusCode = Number(searchParams.get('status') ?? 200);
      return '<h1>Answer</h1>';
    },
    '/moved': (_, response) => void response.writeHead(307, { location: '/api?status=422' }).end(),
  },
  () => ({ secrets: [{ name: 'token', value: TOKEN, origins: site.url }] }),
);

const POST = `<script>const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify(body) }).catch(() => {})</script>`;
const showSave = (onClick: string, rest = '') =>
  show(`${POST}${rest}<button type=button onclick="${onClick}">Save</button>`);

describe('an action says what it sent', () => {
  test('in one line, without the query, and not when quiet', async () => {
    await showSave(`post('/api?key=abc', {}); fetch('/api')`);
    expect(await ok('click name=Save')).toMatch(/^Sent: POST \/api \(200\)\n/);
    expect(await ok('click name=Save --quiet')).not.toContain('Sent');
    expect(await ok('press Tab')).not.toContain('Sent');
  });

  test('and fails when every write failed, under --quiet too', async () => {
    await showSave(`post('/api?status=500', {}); navigator.sendBeacon('/api', 'x')`);
    for (const flags of ['', '--quiet', '--json'])
      expect(await fails(`click name=Save ${flags}`)).toContain(
        '[WRITE_FAILED] Sent: POST /api (500)',
      );
  });

  test('a failed beacon, or a failed write to another site, is no failure', async () => {
    const other = `http://localhost:${await closedPort()}/track`;
    await showSave(`navigator.sendBeacon('/api?status=500', 'x'); post('${other}', {})`);
    expect(await ok('click name=Save')).toMatch(
      /Sent: POST localhost:\d+\/track \(net::ERR_\w+\)$/m,
    );
  });

  test('one failure among several is told under --quiet', async () => {
    await showSave(`post('/api', {}); post('/api', {}); post('/api?status=409', {})`);
    expect(await ok('click name=Save --quiet')).toContain(
      'Sent: POST /api (200) 2 times; POST /api (409)',
    );
  });

  test('a form, its redirect, and not what the next page asks for', async () => {
    await show(`<form method=post action="/api?status=500"><button>保存</button></form>`);
    expect(await fails('click name=保存')).toContain('Sent: POST /api (500)');
    const next = site.page(`${POST}<script>post('/api?status=500')</script>`).slice(1, -1);
    await show(
      `<form method=post action="/redirect?to=${encodeURIComponent(next)}"><button>保存</button></form>`,
    );
    expect(await ok('click name=保存')).toMatch(/^Sent: POST \/redirect \(302 to \/page\)$/m);
    await showSave(`post('/moved', {})`);
    expect(await fails('click name=Save')).toMatch(/Sent: POST \/api \(422\)$/m);
  });

  test('a write from a frame counts', async () => {
    await show(
      `<iframe srcdoc="<form method=post action=/api?status=403><button>Save</button></form>"></iframe>`,
    );
    expect(await fails('click name=Save')).toContain('Sent: POST /api (403)');
  });

  test("the page's heartbeat does not hide a failed write", async () => {
    await showSave(
      `post('/api?status=500&ms=400', {})`,
      `<script>setInterval(() => post('/api', { at: Date.now() }), 100)</script>`,
    );
    site.requests.length = 0;
    await eventually(() => site.requests.length > 3);
    expect(await fails('click name=Save')).toMatch(/Sent: POST \/api \(500\)$/m);
  });

  test('a write without an answer is said to have none, and its answer is told later', async () => {
    await showSave(`post('/stalled', {}).then(() => document.body.append('Stored'))`);
    expect(await ok('click name=Save --quiet')).toContain('Sent: POST /stalled (no answer yet)');
    site.release();
    expect(await ok('wait text:Stored')).toContain(
      'An earlier write has ended: POST /stalled (200)',
    );
  });

  test("a script's failed write is no failure, and stays out of its value", async () => {
    await showSave('');
    expect(await value(`fetch('/api?status=404', { method: 'POST' }).then((r) => r.status)`)).toBe(
      404,
    );
  });

  test('no secret or password shows', async () => {
    await showSave(
      `post('/x/' + encodeURIComponent(a.value) + '/' + b.value + ';jsessionid=S3SSION?p=' + b.value, { c: c.value })`,
      '<label>Key <input id=a></label><label>PIN <input id=b type=password></label><label>Note <input id=c></label>',
    );
    await ok('fill name=Key --secret=token');
    await ok('fill-form name=PIN hunter22 name=Note hello');
    const [line] = /Sent:.*/.exec(await fails('click name=Save'))!;
    expect(line).toContain('<secret>token</secret>');
    expect(line).not.toMatch(/9f3a71|hunter22|S3SSION|not found/);
  });
});

describe('a typed value that the write left out', () => {
  const FORM = `<label>客户 <input id=a></label><label>备注 <input id=b></label><label>日期 <input id=c type=date></label><label>状态 <select><option value=7>开<option value=8>关</select></label>`;
  const fill = () =>
    ok('fill-form name=客户 王芳 name=备注 加急 name=日期 2031-03-04 name=状态 关');

  test('is named, under --quiet too, and once', async () => {
    await showSave(
      `post('/api', { who: a.value, note: '', day: +new Date(c.value), state: 8 })`,
      FORM,
    );
    await fill();
    expect(await ok('click name=Save --quiet')).toContain(
      'Sent: POST /api (200). Typed, but not found in what was sent: "加急" in "备注". Check',
    );
    expect(await ok('click name=Save')).not.toContain('Typed');
  });

  test('is not claimed of a body that cannot be read', async () => {
    await showSave(`post('/api', btoa(encodeURIComponent(a.value + b.value)))`, FORM);
    await fill();
    expect(await ok('click name=Save')).not.toContain('Typed');
  });

  test('is not claimed of another form', async () => {
    await showSave(
      `post('/api', { who: a.value })`,
      `<form><label>Filter <input></label></form>${FORM}`,
    );
    await ok('fill-form name=Filter open name=客户 王芳');
    expect(await ok('click name=Save')).not.toContain('Typed');
  });
});

describe("the browser's own validation", () => {
  test('fails the action, with each field and its message', async () => {
    await visit('native-invalid');
    await ok('fill-form name=Code ab1234 name=Boxes 7');
    const result = await fails('click name=Save --quiet');
    expect(result).toContain('[FORM_INVALID] The form was not sent');
    expect(result).toMatch(/textbox "Code" \[ref=\w+\]: Please match.*Two capitals/);
    expect(result).toMatch(/"Boxes": .*5 and 10/);
    expect(await fails('fill name=Code AB-1234 --submit')).not.toContain('Please match');
    expect(await ok('fill-form name=Boxes 10 --submit')).toContain('Saved');
  });

  test.each([
    [
      'a frame',
      `<iframe srcdoc="<form><label>邮箱 <input required></label><button>Go</button></form>"></iframe>`,
    ],
    [
      'a shadow root',
      `<p id=h></p><script>h.attachShadow({ mode: 'open' }).innerHTML = '<form><label>邮箱 <input required></label><button>Go</button></form>'</script>`,
    ],
    [
      'reportValidity',
      `<form><label>邮箱 <input required></label><button type=button onclick="form.reportValidity()">Go</button></form>`,
    ],
  ])('in %s', async (_, html) => {
    await show(html);
    expect(await fails('click name=Go')).toMatch(/FORM_INVALID[^]*"邮箱"/);
  });

  test('a script that only checks the form stops nothing', async () => {
    await show(
      `<form onclick="this.checkValidity()" oninput="this.reportValidity()"><input required><label><input type=checkbox>Rush</label><button type=button>More</button></form>`,
    );
    expect(await ok('click name=More')).not.toContain('FORM_INVALID');
    expect(await ok('click name=Rush')).not.toContain('FORM_INVALID');
  });
});
