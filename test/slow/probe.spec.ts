import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  bootHost,
  CLI_DIR,
  endAllProcesses,
  makeSandbox,
  PREBAKED,
  tempDir,
} from '../support/platform';

const prebaked = tempDir();
const BUNDLE = join(CLI_DIR, 'node_modules/playwright-core/lib/coreBundle.js');
const source = readFileSync(BUNDLE, 'utf8');

beforeAll(() => cpSync(PREBAKED, prebaked, { recursive: true, verbatimSymlinks: true }));
afterEach(endAllProcesses);

test.each([
  ['a frame', '_frameSeq', '_frameNumber', /a snapshot|a frame/],
  ['a request', '=> [${', '-> [${', /a request/],
  ['a dialog', '"Modal state"', '"Open dialogs"', /a dialog/],
  ['a download', 'Downloaded file', 'Saved file', /a download/],
  [
    'a console message',
    'type().toUpperCase()}] ${',
    'type().toUpperCase()}]: ${',
    /a console message/,
  ],
  ['a screenshot', '"Page.captureScreenshot"', '"Page.capturePicture"', /a screenshot/],
  ['a crash', '.crashed', '.hasCrashed', /crashed page/],
  [
    'its record of requests',
    '_requestIdToRequestWillBeSentEvent',
    '_announced',
    /record of a page's requests/,
  ],
  ["a request's body", '_postData', '_body', /the member _postData/],
  ['how a request is freed', 'existingDispatcher', 'dispatcherOf', /existingDispatcher/],
  ['its list of requests', '_requests.push(request2)', '_requests.push([request2])', /a request/],
  ['the log of the console', 'this._line', 'this._lineCount', /_line|console messages/],
  ['a missing ref', 'not found in the current page snapshot', 'is unknown', /missing ref/],
  ['a missing element', 'does not match any elements', 'finds nothing', /missing element/],
  ['a disabled element', 'element is not ', 'waiting until it is ', /disabled element/],
  ['a covered element', 'intercepts pointer events', 'lies above it', /covered element/],
  ['a page that is left', 'context was destroyed', 'context is gone', /page that is left/],
  ['a closed page', 'has been closed', 'is gone', /closed page/],
  ['a hang after input', 'navigations to finish', 'loads to end', /navigations to finish/],
])('a release that changes %s fails the probe', async (_, before, after, reason) => {
  expect(source.includes(before)).toBe(true);
  writeFileSync(
    BUNDLE.replace(PREBAKED, prebaked),
    source.replaceAll(before, () => after),
  );
  const host = await bootHost();
  await host
    .agent(makeSandbox({ env: { AGENTXIN_PLAYWRIGHT_PREBAKED: prebaked } }))
    .ok('--version');
  expect(host.logs).toEqual([expect.stringMatching(reason)]);
});
