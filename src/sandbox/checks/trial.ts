/** A short run through our daemon that exercises everything we rely on in Playwright. */

import type { Install } from '../../shared/protocol/setup';
import { Failure } from '../../shared/text/errors';
import type { CommandRequest, Format } from '../command/request';
import { fold } from '../in-page/protocol/words';
import { ask, type DaemonRequest } from '../lifecycle/daemon-client';
import { startDaemon } from '../lifecycle/daemon-process';
import type { Requester } from '../lifecycle/browser-runner';
import { stopBrowser } from '../lifecycle/end-browser';
import { type Launch, Session } from '../session/session';
import type { StockCommandLine } from '../stock/runtime/tools';

const SITE = 'http://probe.invalid';
/** Served by a mocked route, since a remote browser could not reach a local server. */
const PAGE = `<input id=word>
  <button id=send onclick="setTimeout(async () => { await fetch('/data'); console.log('sent ' + word.value); this.textContent = word.value + 'ed' }, 10)">send</button>
  <button id=ask onclick="this.textContent = 'answer ' + confirm('Sure?')">ask</button>
  <a id=save download=note.txt href="data:text/plain,note">save</a>
  <iframe srcdoc="<button onclick='this.textContent = 1 + 1'>framed</button>"></iframe>`;

interface Step extends StockCommandLine {
  what: string;
  expected: RegExp;
  format?: Format;
}

function stepsFor({ protocol }: Install): Step[] {
  const served = { body: PAGE, 'content-type': 'text/html' };
  const download = {
    what: 'a download',
    verb: 'click',
    args: ['#save'],
    expected: /Downloaded file note/,
  };
  return [
    { what: 'a tab', verb: 'goto', args: ['about:blank'], expected: /Page URL: about:blank/ },
    {
      what: 'a route',
      verb: 'route',
      args: [`${SITE}/**`],
      stockFlags: served,
      expected: /Route added/,
    },
    {
      what: 'a snapshot file',
      verb: 'goto',
      args: ['about:blank'],
      format: 'json',
      expected: /page-\S+\.yml/,
    },
    { what: 'a page', verb: 'goto', args: [SITE], expected: /button "send"/ },
    {
      what: 'a snapshot',
      verb: 'snapshot',
      args: [],
      expected: /button "framed" \[ref=f\d+e\d+\]/,
    },
    { what: 'a field', verb: 'fill', args: ['#word', 'pass'], expected: /textbox.*: pass/ },
    { what: 'a click', verb: 'click', args: ['#send'], expected: /button "passed"/ },
    { what: 'a request', verb: 'requests', args: [], expected: /\[GET\] \S+\/data => \[200\]/ },
    { what: 'a console message', verb: 'console', args: [], expected: /\[LOG\] sent pass/ },
    { what: 'a frame', verb: 'click', args: ['name=framed'], expected: /button "2"/ },
    { what: 'a dialog', verb: 'click', args: ['#ask'], expected: /Modal state\n.*Sure\?/ },
    { what: 'a dialog', verb: 'dialog-accept', args: [], expected: /button "answer true"/ },
    // Over CDP, the file stays with the remote browser.
    ...(protocol === 'cdp' ? [] : [download]),
    { what: 'a screenshot', verb: 'screenshot', args: [], expected: /The picture is \d+ by \d+/ },
  ];
}

/** Rejects with the first step that fails. Always stops the browser that it starts. */
export async function runTrial(
  requester: Requester,
  session: Session,
  launch: Launch,
): Promise<void> {
  const send = async (request: DaemonRequest): Promise<string> => {
    const answer = await ask(requester, session, request);
    return answer === 'not taken' ? answer : answer.stdout;
  };
  try {
    await startDaemon(requester, session, launch);
    for (const { what, expected, stockFlags = {}, format = 'text', ...line } of stepsFor(
      requester.deployment.install,
    )) {
      const request: CommandRequest = {
        ...line,
        stockFlags,
        flags: {},
        session: launch.name,
        namesSession: true,
        format,
      };
      const result = await send({ op: 'request', argv: [JSON.stringify(request)] });
      if (!expected.test(result)) throw new Error(`${what} gave: ${fold(result).slice(0, 200)}`);
    }
    const changed = await send({ op: 'wording' });
    if (changed) throw new Failure('FAST_PATH_REQUIRED', `Playwright has changed ${changed}`);
  } finally {
    await stopBrowser(requester, session, 'discard');
  }
}
