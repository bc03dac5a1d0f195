import { useAgent } from '../support/platform';
import { useSite } from '../support/site';

const site = useSite({});
const t = useAgent();
beforeAll(() => t.agent.ok('open'));

const CONTROLS = `<button id=go>Go</button><input id=words><select id=pick><option>a<option>b</select>`;
const ACTIONS = [`click '#go'`, `fill '#words' tea`, `select '#pick' b`];

const page = (reaction, setUp) =>
  site.page(`${CONTROLS}<p id=out>idle</p><div id=box style="width:9px;height:9px"></div>
    <script>const done = () => { out.textContent = 'landed' }; const load = () => fetch('/delay?ms=80').then(done); ${setUp};
    go.onclick = words.oninput = pick.onchange = async () => { out.textContent = 'working'; await new Promise(requestAnimationFrame); ${reaction} }</script>`);

const shadow = (style) =>
  `const root = box.attachShadow({ mode: 'open' });
   root.innerHTML = '<div>x</div><style>div { width: 9px; transition: width .2s } ${style}</style>';
   const inner = root.firstChild; inner.ontransitionend = done`;

// Each reaction starts in a frame of the page's own, so none is over before the daemon asks.

describe('an action returns with what the page starts only once it is drawn', () => {
  test.each([
    [
      'a request from an intersection observer',
      `box.hidden = false`,
      `box.hidden = true; new IntersectionObserver(([seen]) => seen.isIntersecting && load()).observe(box)`,
    ],
    [
      'a request from a resize observer',
      `box.style.width = '50px'`,
      `new ResizeObserver(() => box.offsetWidth > 20 && load()).observe(box)`,
    ],
    ['a transition in a shadow tree', `inner.style.width = '99px'`, shadow('')],
    [
      "a transition that a shadow tree's host sets off",
      `box.className = 'wide'`,
      shadow(':host(.wide) div { width: 99px }'),
    ],
    [
      'a scripted animation in a shadow tree',
      `await inner.animate({ opacity: [1, 0] }, 200).finished; done()`,
      shadow(''),
    ],
  ])('%s', async (_, reaction, setUp) => {
    for (const action of ACTIONS) {
      await t.agent.ok(`goto ${page(reaction, setUp)}`);
      expect(await t.agent.ok(action)).toContain(': landed');
    }
  });
});

test("an event that the page sends to its window is no error of the watcher's", async () => {
  await t.agent.ok(
    `goto ${page(`dispatchEvent(new Event('scroll'))`, `onerror = () => (out.textContent = 'failed')`)}`,
  );
  expect(await t.agent.ok(`click '#go'`)).toContain(': working');
});

test('what style alone makes of an edit is in its result', async () => {
  const style = `p { visibility: hidden; transition: visibility 0s .3s } :checked + p { visibility: visible }`;
  await t.agent.ok(`goto ${site.page(`<style>${style}</style><input type=checkbox><p>Gift wrap`)}`);
  expect(await t.agent.ok('check role=checkbox')).toMatch(/^ *\+ .*Gift wrap/m);
});

describe('on a page that is otherwise plain, an action returns with', () => {
  const plain = (script, body = '') =>
    site.page(
      `${CONTROLS}<p id=out>idle</p>${body}<script>const done = () => { out.textContent = 'landed' }; ${script}</script>`,
    );
  const pane = (handler = '') =>
    `<div id=pane style="height:20px;overflow:auto" ${handler}><p style="height:200px"></div>`;
  const act = (reaction) =>
    `go.onclick = words.oninput = pick.onchange = () => { out.textContent = 'working'; ${reaction} }`;

  test.each([
    [
      'what a scroll listener does',
      `pane.addEventListener('scroll', done); ${act('pane.scrollTop = 50')}`,
      pane(),
    ],
    ['what a scroll handler does', `pane.onscroll = done; ${act('pane.scrollTop = 50')}`, pane()],
    ['what a scroll attribute does', act('pane.scrollTop = 50'), pane('onscroll="done()"')],
    [
      'what an observer does',
      `new ResizeObserver(() => pane.offsetHeight > 30 && done()).observe(pane); ${act(`pane.style.height = '50px'`)}`,
      pane(),
    ],
    ['a message to its own window', `onmessage = done; ${act('postMessage(1)')}`],
    [
      'a step back in its history',
      `history.pushState(0, ''); onpopstate = done; ${act('history.back()')}`,
    ],
    [
      'a picture that has loaded',
      act(`Object.assign(new Image(), { onerror: done, src: '/delay?ms=60' })`),
    ],
    [
      'a script that it loads',
      act(
        `document.head.append(Object.assign(document.createElement('script'), { src: '/delay?ms=60&text=done()' }))`,
      ),
    ],
  ])('%s', async (_, script, body = '') => {
    for (const action of ACTIONS) {
      await t.agent.ok(`goto ${plain(script, body)}`);
      expect(await t.agent.ok(action)).toContain(': landed');
    }
  });

  test('each of many pictures, while a route makes Playwright pause every request', async () => {
    const load = `Object.assign(new Image(), { onerror: done, src: '/delay?ms=30' })`;
    await t.agent.ok(`route '**/nothing' --status=404`);
    for (let round = 0; round < 20; round++) {
      await t.agent.ok(`goto ${plain(act(load))}`);
      expect(await t.agent.ok(ACTIONS[round % ACTIONS.length])).toContain(': landed');
    }
    await t.agent.ok('unroute');
  });
});

test.each([
  ['the focus that it gives', `<input autofocus onfocus="DONE">`],
  ['a frame that it asks for', `<script>requestAnimationFrame(() => DONE)</script>`],
  ['its being revealed', `<script>addEventListener('pagereveal', () => DONE)</script>`],
  ['a timer that its load sets', `<body onload="setTimeout(() => DONE, 40)">`],
])('a plain page that has loaded is shown with what follows from %s', async (_, html) => {
  const body = html.replace('DONE', `out.textContent = '已就绪'`);
  expect(await t.agent.ok(`goto ${site.page(`<p id=out>idle</p>${body}`)}`)).toContain(': 已就绪');
});
