import { refIn, useAgent } from '../support/platform';
import { eventually } from '../support/processes';
import { useSite } from '../support/site';

const site = useSite({
  '/lazy.js': (_, response) =>
    void setTimeout(
      () => response.writeHead(200, { 'content-type': 'text/javascript' }).end('done()'),
      300,
    ),
  '/worker.js': (_, response) =>
    void response
      .writeHead(200, { 'content-type': 'text/javascript' })
      .end('onmessage = () => setTimeout(() => postMessage(1), 150)'),
  '/chunks': (_, response) => {
    response.writeHead(200, { 'content-type': 'application/octet-stream' }).write('a');
    setTimeout(() => response.end('b'), 1300);
  },
  '/unread': (_, response) =>
    void response.writeHead(200, { 'cache-control': 'no-store' }).end('never read'),
  '/events': (_, response) => {
    const timer = setInterval(() => response.write('data: tick\n\n'), 40);
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .on('close', () => clearInterval(timer));
  },
  '/push': () => {
    setTimeout(() => site.sockets.clients.forEach((client) => client.send('pushed')), 150);
    return 'ok';
  },
});
const t = useAgent();
beforeAll(() => t.agent.ok('open'));

const page = (onClick: string, setUp = '') =>
  site.page(`<button id=go>Go</button><p id=out>idle</p><p id=clock></p><div id=box style="width:9px;height:9px"></div>
    <script>const done = () => { out.textContent = 'landed' }; const sleep = (ms) => new Promise((r) => setTimeout(r, ms)); ${setUp}
    go.onclick = async () => { out.textContent = 'working'; ${onClick} }</script>`);

describe('a click returns with what it set off', () => {
  test.each<[string, string, string?]>([
    ['a slow request', `await fetch('/delay?ms=1200'); done()`],
    [
      'a chain of requests',
      `for (const n of [1, 2, 3, 4, 5]) await (await fetch('/delay?ms=250&n=' + n)).text(); done()`,
    ],
    [
      'XMLHttpRequest',
      `const x = new XMLHttpRequest(); x.onload = done; x.open('GET', '/delay?ms=700'); x.send()`,
    ],
    ['a timer', `setTimeout(done, 450)`],
    [
      'a timer, a request and a timer',
      `await sleep(200); await fetch('/delay?ms=300'); await sleep(400); done()`,
    ],
    [
      'a short interval',
      `let n = 0; const id = setInterval(() => { if (++n === 4) { clearInterval(id); done() } }, 60)`,
    ],
    [
      'a chain of frames',
      `for (let n = 0; n < 6; n++) await new Promise(requestAnimationFrame); done()`,
    ],
    [
      'a transition',
      `box.ontransitionend = done; box.style.transition = 'width .7s'; box.style.width = '99px'`,
    ],
    ['a scripted animation', `await box.animate({ opacity: [1, 0] }, 600).finished; done()`],
    ['a script that loads lazily', `import('/lazy.js')`],
    ['a streamed body', `for await (const chunk of (await fetch('/chunks')).body); done()`],
    [
      'a WebSocket reply',
      `socket.send('x')`,
      `const socket = new WebSocket('ws://' + location.host); socket.onmessage = done;`,
    ],
    [
      'a push after a write',
      `fetch('/push', { method: 'POST' })`,
      `new WebSocket('ws://' + location.host).onmessage = done;`,
    ],
    [
      'a worker',
      `worker.postMessage(1)`,
      `const worker = new Worker('/worker.js'); worker.onmessage = done;`,
    ],
    ['IndexedDB', `indexedDB.open('db' + Math.random()).onsuccess = done`],
    [
      'a sliced render',
      `const { port1, port2 } = new MessageChannel(); const end = Date.now() + 200; port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : done(); port2.postMessage(0)`,
    ],
    ['a navigation', `location = '/delay?ms=800&text=landed'`],
    ['a navigation after a timer', `await sleep(200); location = '/delay?ms=300&text=landed'`],
    [
      'a frame',
      `document.body.insertAdjacentHTML('beforeend', '<iframe src="/delay?ms=600&text=landed"></iframe>')`,
    ],
    [
      'the function that a poller also calls',
      `await load(700); done()`,
      `const load = (ms) => fetch('/delay?ms=' + ms); setInterval(() => load(1), 100);`,
    ],
  ])('%s', async (_, onClick, setUp = '') => {
    await t.agent.ok(`goto ${page(onClick, setUp)}`);
    expect(await t.agent.ok(`click '#go'`)).toMatch(/^ *[-+~] .*: landed$/m);
  });

  test('an effect that only a running timer shows', async () => {
    await t.agent.ok(
      `goto ${site.page(`<button onclick="flag = 'landed'">Go</button><p id=out></p><script>var flag = 'idle'; setInterval(() => out.textContent = flag, 300)</script>`)}`,
    );
    expect(await t.agent.ok('click role=button')).toContain(': landed');

    // A tick that falls inside the click, on a node that has never changed before, is not the click's effect.
    const ticker = `var flag = 'idle', armed, ticks = 0; setInterval(() => { if (armed && ++ticks === 1) tick.textContent = 1; if (ticks === 6) out.textContent = flag }, 30)`;
    await t.agent.ok(
      `goto ${site.page(`<button onclick="flag = 'landed'; armed = true">Go</button><p id=out></p><p id=tick></p><script>${ticker}</script>`)}`,
    );
    expect(await t.agent.ok('click role=button')).toContain(': landed');
  });

  test('the same work, clicked again and again, is never taken for background', async () => {
    await t.agent.ok(
      `goto ${page(`await fetch('/delay?ms=80'); await sleep(80); out.textContent = 'count ' + ++count`, 'let count = 0;')}`,
    );
    const text = await t.agent.sh(`for n in 1 2 3 4 5 6; do playwright-cli click '#go'; done`);
    expect(text.match(/count \d/g)).toEqual([1, 2, 3, 4, 5, 6].map((n) => `count ${n}`));
  });
});

test('a fill waits for its debounce', async () => {
  await t.agent.ok(
    `goto ${page('', `let timer; addEventListener('input', () => { clearTimeout(timer); timer = setTimeout(() => fetch('/delay?ms=50').then(done), 700) }); box.outerHTML = '<input>';`)}`,
  );
  expect(await t.agent.ok('fill role=textbox tea')).toContain(': landed');
});

// The page counts the watcher's frames: a step that waited out stock's 500 ms would take many of them.
describe('a page that never goes quiet does not hold up later steps', () => {
  test.each([
    ['nothing at all', ''],
    ['an interval clock', `setInterval(() => clock.textContent = Date.now(), 50)`],
    [
      'a timeout clock',
      `(function tick() { clock.textContent = Date.now(); setTimeout(tick, 50) })()`,
    ],
    [
      'polling',
      `(async () => { for (;;) { clock.textContent = await (await fetch('/delay?ms=20')).text() + Date.now(); await sleep(50) } })()`,
    ],
    ['a stream', `new EventSource('/events').onmessage = () => clock.textContent = Date.now()`],
    [
      'an animation loop',
      `(function frame() { box.style.opacity = Math.random(); requestAnimationFrame(frame) })()`,
    ],
    [
      'an endless animation',
      `box.animate({ opacity: [1, 0] }, { duration: 300, iterations: Infinity })`,
    ],
    ['a body that is never read', `onclick = () => fetch('/unread')`],
  ])('%s', async (_, setUp) => {
    const count = `let checks = 0; addEventListener('agentxin-playwright-watch', ({ detail }) => checks += detail.question === 'check');`;
    await t.agent.ok(`goto ${page(`out.textContent = Math.random()`, `${count} ${setUp};`)}`);
    await t.agent.ok(`click '#go'`);
    const before = await t.agent.value('checks');
    const text = await t.agent.sh(`for n in 1 2 3 4 5; do playwright-cli click '#go'; done`);
    expect(text).not.toMatch(/Still pending|Error/);
    expect((await t.agent.value('checks')) - before).toBeLessThan(25);
  });
});

test('at the bound, the result says what is pending, and the next step does not wait for it', async () => {
  await t.agent.ok(`goto ${page(`fetch('/never?token=1')`)}`);
  expect(await t.agent.ok(`click '#go'`)).toContain(`Still pending: GET ${site.url}/never.`);
  expect(await t.agent.ok('press Tab')).not.toContain('Still pending');
});

test('what the watcher wraps behaves as before, and it adds no global', async () => {
  const onClick = `setTimeout(function (a, b) { out.textContent = [a, b, this === window] }, 5, 1, 2); fetch('bad://url')`;
  await t.agent.ok(
    `goto ${page(onClick, `onunhandledrejection = () => clock.textContent = 'unhandled';`)}`,
  );
  expect(await t.agent.ok(`click '#go'`)).toMatch(/1,2,true[^]*unhandled/);
  expect(
    await t.agent.value(
      `[setTimeout.name, setTimeout.length, fetch.name, /native code/.test(fetch), typeof setTimeout(() => {})]`,
    ),
  ).toEqual(['setTimeout', 1, 'fetch', true, 'number']);
  expect(
    await t.agent.value(
      `Reflect.ownKeys(window).map(String).filter((key) => /^(tracker|dom|traffic)$|agentxin/i.test(key))`,
    ),
  ).toEqual([]);
});

describe('results', () => {
  test('a small page comes whole, and a change comes with usable refs', async () => {
    const loaded = await t.agent.ok(
      `goto ${page(`out.innerHTML = '<button onclick="this.remove()">Undo</button>'`)}`,
    );
    const changed = await t.agent.ok(`click ${refIn(loaded, 'button "Go"')}`);
    expect(changed.split('### Changes')[1]).not.toContain('"Go"');
    expect(await t.agent.ok(`click ${refIn(changed, '+ button "Undo"')}`)).toContain('- removed');
    expect(await t.agent.ok('press Shift')).toContain('### Changes\n(none)');
  });

  test('a large change is cut to about 2,000 characters, and keeps the dialog', async () => {
    await t.agent.ok(
      `goto ${page(`out.innerHTML = '<li><a href=#>item</a>'.repeat(900) + '<div role=dialog><button>Confirm</button></div>'`)}`,
    );
    const changes = (await t.agent.ok(`click '#go'`)).split('### Changes')[1];
    expect(changes.length).toBeLessThan(2100);
    expect(changes).toMatch(/button "Confirm"[^]*Also changed: \d+ controls/);
  });

  test('sorting shows the new order', async () => {
    await t.agent.ok(
      `goto ${site.page('<button onclick="list.append(list.firstChild)">Sort</button><ul id=list><li>Pear<li>Apple</ul>')}`,
    );
    expect(await t.agent.ok('click role=button')).toMatch(
      /~ listitem.*(Apple \(moved to place 1|Pear \(moved to place 2) of 2/,
    );
  });

  test('a dialog ends the wait, and names the commands that handle it', async () => {
    await t.agent.ok(
      `goto ${page(`await sleep(100); if (confirm('Sure?')) { await sleep(200); done() }`)}`,
    );
    expect(await t.agent.ok(`click '#go'`)).toMatch(/Sure\?.*dialog-accept/);
    expect(await t.agent.fails('query role=button')).toContain('dialog-accept');
    expect(await t.agent.ok('status')).toContain('Sure?');
    expect(await t.agent.ok('dialog-accept')).toContain(': landed');

    await t.agent.value(
      `void setTimeout(() => { alert('Unasked'); setTimeout(() => (out.textContent = 'after'), 300) }, 1200)`,
    );
    await eventually(async () => (await t.agent.ok('status')).includes('Unasked'));
    expect(await t.agent.ok('dialog-dismiss')).toContain(': after');
  });
});
