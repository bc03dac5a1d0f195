/**
 * Part of the probe: provokes the Playwright errors that errors.ts matches by text, since a changed
 * message would otherwise go unnoticed.
 */

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { print } from '../../../shared/text/print';
import { coreFile } from '../launch/cli-files';
import type { Stock } from './boot';
import {
  closedByInput,
  isBadSelector,
  isBlockedNavigation,
  isTimeout,
  leadsToErrorPage,
  mayMeanLoss,
  missingTarget,
  obstacleIn,
  wasNavigatedAway,
} from './errors';
import { canDropRequests, missingMember } from './member-check';
import { lacksNetworkMembers } from './server-side';
import { StockTools } from './tools';

const PAGE =
  '<button id=off disabled>Off</button><button id=under>Under</button><p style="position:fixed;inset:0;margin:0">';
/**
 * Tried in turn: an action must make one attempt before it times out, which is slow on a busy
 * machine.
 */
const TIMEOUTS_MS = [60, 400, 3_000];
/** Provoking these would need a crash or a hang, so search Playwright's source for them instead. */
const SOURCE_PHRASES = [
  ' crashed"',
  'performing ${',
  ' action done',
  'navigations to finish',
  'navigated to ',
  'waiting for fonts to load',
  'element is outside ',
];

/** The case's name, how to provoke its error, and the check that should recognise it. */
type Trial = [
  what: string,
  provoke: (timeout: number) => Promise<unknown>,
  isKnown: (error: unknown) => unknown,
];

function trialsOn(page: Page, tools: StockTools): Trial[] {
  const timesOutOn = (cause: RegExp) => (error: unknown) =>
    isTimeout(error) && cause.test(print(obstacleIn(error)));
  const navigateDuringEvaluate = async (timeout: number): Promise<unknown> => {
    // The script may only start in the new document, so it must end by itself.
    const waiting = page.evaluate(`new Promise((end) => setTimeout(end, ${timeout + 500}))`);
    await Promise.allSettled([waiting, page.goto('about:blank')]);
    return waiting;
  };
  const block = async (): Promise<unknown> => {
    await page.route('**', (route) => route.abort('blockedbyclient'));
    return page.goto('http://probe.invalid/');
  };
  return [
    ['a missing ref', () => tools.locate('e999'), (error) => missingTarget(error)?.ref],
    ['a missing element', () => tools.locate('#none'), (error) => missingTarget(error)?.selector],
    ['a bad selector', () => page.locator('none=x').count(), isBadSelector],
    ['a disabled element', (timeout) => page.click('#off', { timeout }), timesOutOn(/not enabled/)],
    ['a covered element', (timeout) => page.click('#under', { timeout }), timesOutOn(/intercepts/)],
    ['a page that is left', navigateDuringEvaluate, wasNavigatedAway],
    ['a network error', block, (error) => isBlockedNavigation(error) && leadsToErrorPage(error)],
    [
      'a closed page',
      () => page.close().then(() => page.mouse.down()),
      (error) => closedByInput(error) && mayMeanLoss(error),
    ],
  ];
}

async function passes([, provoke, isKnown]: Trial): Promise<boolean> {
  for (const timeout of TIMEOUTS_MS) {
    if (await provoke(timeout).then(() => false, isKnown)) return true;
  }
  return false;
}

/** Describes the first change in Playwright that would break us, if any. May close `page`. */
export async function findChangedWording(
  stock: Stock,
  page: Page,
  cliDir: string,
): Promise<string | undefined> {
  const source = readFileSync(coreFile(cliDir, 'lib/coreBundle.js'), 'latin1');
  const missingPhrase = SOURCE_PHRASES.find((phrase) => !source.includes(phrase));
  if (missingPhrase) return `the words "${missingPhrase.trim()}"`;
  if (typeof stock.tabOf(page)?.crashed !== 'boolean') return 'the mark of a crashed page';
  if (lacksNetworkMembers(page)) return "its record of a page's requests";
  const member = missingMember(source);
  if (member) return `the member ${member}`;
  if (!(await canDropRequests(stock, page))) return 'how it keeps requests and console messages';

  await page.setContent(PAGE);
  const { signal } = new AbortController();
  const tools = new StockTools(stock, { page, cwd: process.cwd(), format: 'text', signal });
  for (const trial of trialsOn(page, tools)) {
    if (!(await passes(trial))) return `the error for ${trial[0]}`;
  }
  return undefined;
}
