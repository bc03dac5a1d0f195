/** One short visit through our daemon, which meets all that we lean on in Playwright. */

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
/** It is served by a route, since a remote browser could not reach a server of ours. */
const PAGE = `<input id=word>
  <button id=send onclick="setTimeout(async () => { await fetch('/data'); console.log('sent ' + word.value); this.textContent = word.value + 'ed' }, 10)">send</button>
  <button id=ask onclick="this.textContent = 'answer ' + confirm('Sure?')">ask</button>
  <a id=save download=note.txt href="data:text/plain,note">save</a>
  <iframe srcdoc="<button onclick='this.textContent = 1 + 1'>framed</button>"></iframe>`;

interface Step extends StockCommandLine {
  what: string;
  shows: RegExp;
  format?: Format;
}

function stepsFor({ protocol }: Install): Step[] {
  const served = { body: PAGE, 'content-type': 'text/html' };
  const download = {
    what: 'a download',
    verb: 'click',
    args: ['#save'],
    shows: /Downloaded file note/,
  };
  return [
    { what: 'a tab', verb: 'goto', args: ['about:blank'], shows: /Page URL: about:blank/ },
    {
      what: 'a route',
      verb: 'route',
      args: [`${SITE}/**`],
      stockFlags: served,
      shows: /Route added/,
    },
    {
      what: 'a snapshot file',
      verb: 'goto',
      args: ['about:blank'],
      format: 'json',
      shows: /page-\S+\.yml/,
    },
    { what: 'a page', verb: 'goto', args: [SITE], shows: /button "send"/ },
    { what: 'a snapshot', verb: 'snapshot', args: [], shows: /button "framed" \[ref=f\d+e\d+\]/ },
    { what: 'a field', verb: 'fill', args: ['#word', 'pass'], shows: /textbox.*: pass/ },
    { what: 'a click', verb: 'click', args: ['#send'], shows: /button "passed"/ },
    { what: 'a request', verb: 'requests', args: [], shows: /\[GET\] \S+\/data => \[200\]/ },
    { what: 'a console message', verb: 'console', args: [], shows: /\[LOG\] sent pass/ },
    { what: 'a frame', verb: 'click', args: ['name=framed'], shows: /button "2"/ },
    { what: 'a dialog', verb: 'click', args: ['#ask'], shows: /Modal state\n.*Sure\?/ },
    { what: 'a dialog', verb: 'dialog-accept', args: [], shows: /button "answer true"/ },
    // Over CDP, the file stays with the remote browser.
    ...(protocol === 'cdp' ? [] : [download]),
    { what: 'a screenshot', verb: 'screenshot', args: [], shows: /The picture is \d+ by \d+/ },
  ];
}

/** Rejects with what did not work. It ends the browser that it starts. */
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
    for (const { what, shows, stockFlags = {}, format = 'text', ...line } of stepsFor(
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
      if (!shows.test(result)) throw new Error(`${what} gave: ${fold(result).slice(0, 200)}`);
    }
    const changed = await send({ op: 'wording' });
    if (changed) throw new Failure('FAST_PATH_REQUIRED', `Playwright has changed ${changed}`);
  } finally {
    await stopBrowser(requester, session, 'discard');
  }
}
