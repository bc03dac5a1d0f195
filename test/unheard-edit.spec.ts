import { CHANNEL } from '../src/sandbox/page/protocol';
import { useAgent } from './support/platform';
import { useSite } from './support/site';

const site = useSite({});
const t = useAgent();
beforeAll(() => t.agent.ok('open'));

// The page plays the daemon, and asks only once the edit has surely been drawn.
const DAEMON = `
  function ask(question) {
    const detail = { question };
    dispatchEvent(new CustomEvent('${CHANNEL}', { detail }));
    return detail.answer;
  }
  const untrackedSleep = (ms) => new Promise((resolve) => (AbortSignal.timeout(ms).onabort = resolve));
  async function waitsAgain(beginning) {
    earlier.focus();
    ask(beginning);
    field.focus();
    field.dispatchEvent(new Event('input', { bubbles: true }));
    for (let turn = 0; turn < 4; turn++) await untrackedSleep(40);
    let isAnswered = false;
    ask('check').then(() => (isAnswered = true));
    for (let turn = 0; turn < 20; turn++) await null;
    return !isAnswered;
  }`;

async function waitsAgain(setUp, beginning = 'begin edit') {
  const form = `<input id=earlier><form id=around><input id=field></form><button id=elsewhere>Go</button><p id=host></p>`;
  await t.agent.ok(`goto ${site.page(`${form}<script>${DAEMON}; ${setUp}</script>`)}`);
  return t.agent.value(`waitsAgain(${JSON.stringify(beginning)})`);
}

describe('after an edit, the frame that drew it is enough', () => {
  test.each([
    ['no script', ''],
    ['a listener elsewhere', `elsewhere.addEventListener('click', () => {})`],
    ['a listener for the load', `addEventListener('load', () => {}); onload = () => {}`],
  ])('with %s', async (_, setUp) => {
    expect(await waitsAgain(setUp)).toBe(false);
  });

  test.each([
    ['a listener on the field', `field.addEventListener('input', () => {})`],
    ['a listener on its form', `around.addEventListener('focusin', () => {})`],
    ['a listener on the document', `document.addEventListener('selectionchange', () => {})`],
    ['a listener on the window', `addEventListener('input', () => {})`],
    ['a listener on the field that is left', `earlier.addEventListener('blur', () => {})`],
    ['a handler in an attribute', `around.setAttribute('onfocusin', ';')`],
    ['a handler that removes itself', `field.onfocus = () => (field.onfocus = null)`],
    ['a handler on the window', `onscroll = () => {}`],
    ['a mutation observer', `new MutationObserver(() => {}).observe(host, { childList: true })`],
    ['a resize observer', `new ResizeObserver(() => {}).observe(host)`],
    ['an intersection observer', `new IntersectionObserver(() => {}).observe(host)`],
    ['a shadow tree', `host.attachShadow({ mode: 'closed' })`],
    ['an interval that may read the field', `setInterval(() => field.value, 50)`],
  ])('but not with %s', async (_, setUp) => {
    expect(await waitsAgain(setUp)).toBe(true);
  });

  test('but not in an action that may do more than edit', async () => {
    expect(await waitsAgain('', 'begin')).toBe(true);
  });
});

test('only the commands that set one field count as edits', async () => {
  const log = `var begun = []; addEventListener('${CHANNEL}', ({ detail }) => detail.question.startsWith('begin') && begun.push(detail.question))`;
  await t.agent.ok(
    `goto ${site.page(`<input id=words><select><option>a<option>b</select><input type=checkbox><script>${log}</script>`)}`,
  );
  const edits = [`fill '#words' tea`, 'select select b', 'check role=checkbox'];
  const others = [`fill '#words' tea --submit`, 'click role=checkbox', 'type x'];
  for (const command of [...edits, ...others]) await t.agent.ok(command);
  expect(await t.agent.value('begun.slice(0, 6)')).toEqual([
    ...edits.map(() => 'begin edit'),
    ...others.map(() => 'begin'),
  ]);
});

test('what style alone makes of an edit is in its result', async () => {
  const style = `p { visibility: hidden; transition: visibility 0s .3s } :checked + p { visibility: visible }`;
  await t.agent.ok(`goto ${site.page(`<style>${style}</style><input type=checkbox><p>Gift wrap`)}`);
  expect(await t.agent.ok('check role=checkbox')).toMatch(/^ *\+ .*Gift wrap/m);
});
