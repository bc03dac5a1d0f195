import { YES } from '../support/graph';
import { eventually } from '../support/processes';
import { useGuardedSites } from '../support/guarded-sites';

const { t, received, onClick, post, ask } = useGuardedSites();

describe('confirmWrites', () => {
  test.each([
    ['fetch', post('1')],
    ['a beacon', `navigator.sendBeacon('/save', '1')`],
    ['a timer', `setTimeout(() => ${post('1')}, 200)`],
    ['a frame', `out.innerHTML = '<iframe></iframe>'; frames[0].${post('1')}`],
    ['a worker', `new Worker('/worker.js').postMessage(1)`],
    ['a shared worker', `new SharedWorker('/worker.js'); await fetch('/delay?ms=600')`],
    [
      'a service worker',
      `await navigator.serviceWorker.register('/worker.js'); await fetch('/delay?ms=600')`,
    ],
    [
      'a blocking request',
      `const request = new XMLHttpRequest(); request.open('DELETE', '/save', false); request.send()`,
    ],
    [
      'a form',
      `out.innerHTML = '<form method=post action=/save><input name=a value=1></form>'; out.firstChild.submit()`,
    ],
  ])('holds the write of %s, and a yes sends it once', async (_, script) => {
    await onClick(script);
    expect(await t.agent.fails('click button')).toMatch(/APPROVAL_NEEDED.*\/save/);
    const { answer } = await ask();
    expect(received).toEqual([]);
    const result = await answer(YES);
    expect(result).toMatch(/^(### Result\n)?Sent/);
    expect(result.match(/Sent:? [A-Z]+ /g)).toHaveLength(1);
    await eventually(() => received.length === 1);
    expect(await t.agent.fails('confirm')).toContain('No action is waiting');
  });
});
