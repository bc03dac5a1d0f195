import { stateDirOf } from './support/state';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { refIn, useAgent } from './support/platform';
import { useSite } from './support/site';

const site = useSite({
  '/form': `<h1>Profile</h1><form id=form aria-label=Account onsubmit="event.preventDefault(); out.textContent = JSON.stringify([...new FormData(this)].map(([k, v]) => v.name ?? v))">
    <input name=a aria-label=Name><textarea name=b aria-label=Bio></textarea><input name=c type=date aria-label=Born>
    <select name=d aria-label=Size><option value=s>Small<option value=l>Large</select>
    <select name=e multiple aria-label=Tags><option>x<option>y<option>z</select>
    <label><input name=f type=checkbox> Agree</label><input name=g type=range aria-label=Level>
    <fieldset><legend>Plan</legend><label><input type=radio name=h value=free> Free</label><label><input type=radio name=h value=pro> Pro</label></fieldset>
    <input name=i type=file id=file><button>Save</button></form>
    <div contenteditable role=textbox aria-label=Notes></div>
    <nav><button onclick="out.textContent = 'draft'">Save draft</button><a href=/>Home</a></nav><p id=out></p>`,
});
const t = useAgent(undefined, { AGENTXIN_PW_DEADLINE_SETTLE: '2' });
beforeAll(() => t.agent.ok(`open ${site.url}`));
const form = () => t.agent.ok(`goto ${site.url}/form`);

describe('snapshot', () => {
  test('filters combine, and leave every ref valid', async () => {
    const draft = refIn(await form(), 'Save draft');
    const controls = await t.agent.ok('snapshot --interactive-only');
    expect(controls).toContain('combobox "Size"');
    expect(controls).not.toContain('heading');
    for (const target of [
      'role=form',
      '#form',
      refIn(await t.agent.ok('snapshot'), 'form "Account"'),
    ]) {
      const text = await t.agent.ok(`snapshot --within='${target}' --interactive-only --limit=2`);
      expect(text).toMatch(
        /^### Result\n- textbox "Name".*\n- textbox "Bio".*\n\(\d+ of \d+ lines left out\. Raise --limit/,
      );
    }
    await t.agent.ok(`snapshot '#form'`);
    expect(await t.agent.ok(`click ${draft}`)).toContain(': draft');
    const short = await t.agent.ok('--raw snapshot --max-chars=300');
    expect(short.trim().length).toBeLessThanOrEqual(300);
    expect(short).toContain('left out');
  });

  test('--diff shows what changed since the last snapshot, actions between included', async () => {
    await form();
    await t.agent.ok('snapshot');
    await t.agent.ok('fill "role=textbox name=Name" Ada');
    await t.agent.ok('click role=button name="Save draft"');
    expect(await t.agent.ok('--raw snapshot --diff --interactive-only')).toMatch(
      /^~ textbox "Name".*: Ada\n$/,
    );
    expect(await t.agent.ok('--raw snapshot --diff')).toBe('(no changes)\n');
  });

  test('one control among 2,000 rows costs under 2,000 characters', async () => {
    const loaded = await t.agent.ok(`goto '${site.url}/rows?n=2000'`);
    expect(loaded).toContain('textbox "Search"');
    expect(loaded.split('### Page content')[1].length).toBeLessThan(2000);
    const found = await t.agent.ok(`query 'role=row name~="order 1234 "'`);
    const used = await t.agent.ok(`click ${refIn(found, 'button "Ship 1234"')}`);
    expect(used).toContain('Done: Ship 1234');
    expect(found.length + used.length).toBeLessThan(2000);
  });

  test('the host cuts a long result and saves it, while a pipe sees everything', async () => {
    await t.agent.ok(`goto '${site.url}/rows?n=400'`);
    const text = await t.agent.ok('snapshot');
    expect(text.length).toBeLessThanOrEqual(20_000);
    expect(readFileSync(/All of it is in (\S+):/.exec(text)![1], 'utf8')).toContain('Ship 300');
    expect(await t.agent.sh('playwright-cli snapshot | grep -c "button "')).toBe('400\n');
    expect(
      (await t.agent.with({ maxOutputChars: '600' }).ok('snapshot')).length,
    ).toBeLessThanOrEqual(600);
  });
});

describe('targets', () => {
  test('role queries match exactly or in part, and are never guessed among', async () => {
    await form();
    expect(await t.agent.ok(`query 'role=button name="Save"'`)).toMatch(
      /^### Result\n- button "Save" \[ref=\w+\]\n$/,
    );
    expect(await t.agent.fails(`click 'role=button name~="sav"'`)).toMatch(
      /2 elements match[^]*"Save" \[ref[^]*"Save draft" \[ref/,
    );
    expect(await t.agent.ok(`generate-locator 'name~="draft"'`)).toContain("name: 'Save draft'");
    expect(await t.agent.ok(`--raw eval 'el => el.tagName' role=link`)).toBe('"A"\n');
    expect(await t.agent.ok(`click 'role=button[name="Save draft"]'`)).toContain(': draft');
    expect(JSON.parse(await t.agent.ok('--json query role=link')).result).toContain('link "Home"');
  });

  test('a miss suggests the nearest elements', async () => {
    await form();
    expect(await t.agent.fails(`click 'role=button name="Save draf"'`)).toMatch(
      /Nearest:\n- button "Save draft" \[ref/,
    );
    expect(await t.agent.fails(`click 'role=button name="Home"'`)).toContain('link "Home"');
    expect(await t.agent.fails(`click "getByText('Sav draft')"`)).toContain('button "Save draft"');
    expect(await t.agent.fails(`click 'role=option name=Large'`)).toMatch(
      /select \w+ --label=Large/,
    );
  });

  test('a stale ref says what it was and offers its successor', async () => {
    const ref = refIn(await form(), 'Save draft');
    await t.agent.value(`void (document.querySelector('nav').innerHTML += 'Another order')`);
    const text = await t.agent.fails(`click ${ref}`);
    expect(text).toContain('It was button "Save draft"');
    expect(await t.agent.ok(`click ${refIn(text, '- button "Save draft"')}`)).toContain(': draft');
  });
});

describe('acting', () => {
  test('fill-form sets fields of every kind', async () => {
    await form();
    writeFileSync(t.sandbox.path('cv.txt'), 'x');
    const text = await t.agent.ok(
      `fill-form name=Bio 'a b' name=Born 2020-01-02 name=Size Large name=Tags x,z 'role=checkbox name=Agree' yes name=Level 7 'role=group name=Plan' Pro '#file' cv.txt name=Notes hi name=Name Ada --submit`,
    );
    expect(text.match(/: set$/gm)).toHaveLength(10);
    expect(await t.agent.value('JSON.parse(out.textContent)')).toEqual([
      'Ada',
      'a b',
      '2020-01-02',
      'l',
      'x',
      'z',
      'on',
      '7',
      'pro',
      'cv.txt',
    ]);
  });

  test('fill-form reports each failure, sets the rest, and does not submit', async () => {
    await form();
    const text = await t.agent.fails('fill-form name=Size Huge name=Nmae x name=Bio kept --submit');
    expect(text).toMatch(
      /2 of 3 fields were not set, so the form was not submitted[^]*Options: "Small", "Large"[^]*No element matches[^]*name=Bio: set/,
    );
    expect(await t.agent.value('out.textContent')).toBe('');
    expect(await t.agent.fails('fill-form name=Bio')).toContain('missing <value>');
  });

  test('select --label', async () => {
    await form();
    expect(await t.agent.ok('select name=Size --label=Large')).toMatch(
      /~ combobox "Size".*: Large/,
    );
    expect(await t.agent.fails('select name=Size --label=l')).toContain(
      'Options: "Small", "Large"',
    );
  });

  test('click --trial, --timeout and --force', async () => {
    await t.agent.ok(
      `goto ${site.page(`<button id=a onclick="out.textContent += 'a'">A</button><button id=b aria-disabled=true onclick="out.textContent += 'b'">B</button><p id=out></p>`)}`,
    );
    expect(await t.agent.ok(`click '#a' --trial`)).toContain('Nothing was clicked');
    expect(await t.agent.fails(`click '#b' --timeout=900`)).toContain('is disabled');
    await t.agent.ok(`click '#b' --force`);
    await t.agent.value(`void setTimeout(() => (a.id = 'late'), 1500)`);
    await t.agent.ok(`click '#late' --timeout=20000`);
    expect(await t.agent.value('out.textContent')).toBe('ba');
  });

  test('scroll moves the page, or the pane that scrolls in its place', async () => {
    await t.agent.ok(`goto '${site.url}/rows?n=200'`);
    expect(await t.agent.ok('scroll down')).toContain('Scrolled to 576');
    expect(await t.agent.ok('scroll up')).toContain('Scrolled to 0');
    expect(await t.agent.ok('scroll up')).toContain('Could not scroll');
    await t.agent.ok(`scroll 'role=button name="Ship 199"'`);
    expect(await t.agent.value('scrollY')).toBeGreaterThan(3000);
    await t.agent.ok(
      `goto ${site.page('<!doctype html><div id=pane style="height:200px;overflow:auto"><p style="height:900px;margin:0">tall</div>')}`,
    );
    expect(await t.agent.ok('scroll bottom')).toContain('700 of 700');
  });

  test.each([
    ['text:Ready', `document.body.append('Ready')`],
    ['exists:role=button name="Next"', `document.body.innerHTML = '<button>Next</button>'`],
    ['exists:#next', `document.body.innerHTML = '<p id=next>x'`],
    ['gone:role=heading', `document.body.innerHTML = ''`],
    ['url-contains:/whoami', `location = '/whoami'`],
  ])('wait %s', async (condition, change) => {
    await t.agent.ok(`goto ${site.url}`);
    expect(await t.agent.fails(`wait '${condition}' --timeout=100`)).toMatch(
      /Timed out after 100 ms[^]*shows:\n.*heading "Home"/,
    );
    await t.agent.value(`void setTimeout(() => { ${change} }, 1200)`);
    expect(await t.agent.ok(`wait '${condition}'`)).toContain('holds after');
  });

  test('wait network-idle, and an unknown condition', async () => {
    await t.agent.value(`void fetch('/stalled').then(() => (document.title = 'idle'))`);
    expect(await t.agent.fails('wait network-idle --timeout=50')).toContain(
      'Requests in flight: GET',
    );
    site.release();
    await t.agent.ok('wait network-idle --timeout=30000');
    expect(await t.agent.value('document.title')).toBe('idle');
    expect(await t.agent.fails('wait 3000')).toContain('Conditions:');
  });
});

test('a path resolves against the base URL, else the page, and is never a host', async () => {
  await t.agent.ok(`goto ${site.url}/form`);
  expect(await t.agent.ok('goto /whoami')).toContain(`Page URL: ${site.url}/whoami`);
  expect(await t.agent.ok('goto form')).toContain(`Page URL: ${site.url}/form`);
  expect(
    await t.agent.with({ baseUrl: `http://localhost:${site.port}/` }).ok('goto /whoami'),
  ).toContain(`localhost:${site.port}/whoami`);
  await t.agent.ok('-s=based open');
  expect(await t.agent.fails('-s=based goto /whoami')).toContain('is a path');
  await t.agent.ok(`-s=based open --base-url=${site.url}`);
  expect(await t.agent.ok('-s=based goto /whoami')).toContain('I am nobody');
  await t.agent.ok('-s=based close');
});

test("a result's header counts the errors and warnings of this page alone", async () => {
  await t.agent.ok(`goto ${site.page(`<script>console.error('earlier')</script>`)}`);
  const script = `console.error('a'); console.warn('b'); console.log('c'); throw new Error('d')`;
  expect(await t.agent.ok(`goto ${site.page(`<script>${script}</script>`)}`)).toContain(
    '- Console: 2 errors, 1 warnings',
  );
});

test('console and requests can be counted and filtered', async () => {
  await t.agent.ok(
    `goto ${site.page(`<script>console.error('bad'); console.log('fine'); for (const n of ['a.1', 'a.2', 'ab3']) fetch('/delay?' + n)</script>`)}`,
  );
  expect(await t.agent.ok('--raw console --count')).toBe(
    'Total messages: 2 (Errors: 1, Warnings: 0)\n',
  );
  const errors = await t.agent.ok('console --level=error');
  expect(errors).toContain('[ERROR] bad');
  expect(errors).not.toContain('[LOG]');
  expect((await t.agent.ok('--raw requests --url-contains=?a.')).match(/\?a.\d/g)).toEqual([
    '?a.1',
    '?a.2',
  ]);
  const [, number] = /^(\d+)\. .*ab3/m.exec(await t.agent.ok('--raw requests'))!;
  expect(await t.agent.ok('--raw requests --limit=1')).toMatch(
    new RegExp(`^\\(2 earlier requests left out.*\\n${number}\\. .*ab3`),
  );
  expect(await t.agent.ok('status')).toContain('1 console errors');
});

test('run-code keeps live state for each agent, and prints its log', async () => {
  await t.agent.ok(`goto ${site.url}`);
  expect(
    await t.agent.ok(
      `run-code 'async page => { state.page = page; state.seen = new Map([[1, 2]]); console.log("n =", 1) }'`,
    ),
  ).toContain('n = 1');
  expect(
    await t.agent.ok(`--raw run-code 'async () => [await state.page.title(), state.seen.get(1)]'`),
  ).toBe('["Home",2]\n');
  const other = t.agent.sub('run-1');
  expect(await other.ok(`--raw run-code '() => Object.keys(state)'`)).toBe('[]\n');
  await other.ok(`run-code --state=team '() => { state.count = 5 }'`);
  expect(await t.agent.ok(`--raw run-code --state=team '() => state.count'`)).toBe('5\n');
  expect(await t.agent.ok('status')).toMatch(/State keys: page, seen\n.*--state=team\): count/);
  expect(
    await t.agent.fails(`run-code '() => { console.log("before"); throw new Error("boom") }'`),
  ).toMatch(/boom[^]*before/);
  expect(await t.agent.fails(`run-code 'await page.title()'`)).toContain('must be one function');
});

test("files land in the conversation's folder, and the result gives their paths", async () => {
  await t.agent.ok(`goto ${site.page('<a href=/download>Get</a>')}`);
  const text = await t.agent.sh(
    'mkdir -p deep && cd deep && playwright-cli screenshot && playwright-cli pdf && playwright-cli click role=link',
  );
  const files = [/\((\/.*\.png)\)/, /\((\/.*\.pdf)\)/, /to "(\/.*report\.csv)"/].map(
    (pattern) => pattern.exec(text)![1],
  );
  expect(files.every((file) => existsSync(file))).toBe(true);
  expect([...new Set(files.map(dirname))]).toEqual([
    expect.stringContaining(`${stateDirOf(t.sandbox)}/output/`),
  ]);
});

test('recordVideo records every tab', async () => {
  const agent = t.host.agent(t.sandbox, { options: { recordVideo: true } });
  await agent.ok(`open ${site.url}`);
  await agent.ok(`tab-new ${site.url}/form`);
  const videos = [...(await agent.ok('close')).matchAll(/\[Video\]\((.*)\)/g)].map(([, path]) =>
    readFileSync(path),
  );
  expect(videos.map((video) => video.toString('latin1').includes('webm'))).toEqual([true, true]);
});

test('--help follows from the declarations', async () => {
  expect(await t.agent.ok('--help')).toMatch(/wait <condition> +wait until/);
  expect(await t.agent.ok('snapshot --help')).toMatch(/--depth[^]*--interactive-only[^]*--tab/);
  expect(JSON.parse(await t.agent.ok('--json wait --help')).help).toContain('url-contains:');
});

test('a wrong command line fails cleanly and names the fix', async () => {
  await form();
  for (const value of ['-hello', '-h', '-v', '--nope'])
    expect(await t.agent.fails(`fill name=Name ${value}`)).toContain(`-- ${value}`);
  expect(await t.agent.ok('fill name=Name -- -hello')).toContain('-hello');
  expect(await t.agent.ok('fill name=Name -5 --submit=false')).toContain('"-5"');
  expect(await t.agent.fails('clik e1')).toContain('Did you mean `click`');
  expect(await t.agent.fails('click')).toContain('missing <target>');
  expect(await t.agent.fails('fill e1 two words')).toContain('Quote a value');
  expect(await t.agent.fails('resize wide 5')).toContain('resize --help');
  expect(await t.agent.fails('click name=Name sideways')).toContain('click --help');
  expect(await t.agent.fails('snapshot --limit=0')).toContain('whole number');
  expect(JSON.parse((await t.agent.fails('--json click')).replace(/^.*\n/, ''))).toMatchObject({
    isError: true,
  });
  expect(await t.agent.sh('verb=show; playwright-cli $verb')).toMatch(
    /^Exit code 1\n.*\n\[COMMAND_REFUSED\]/,
  );
});
