import { MAIN_AGENT } from '../../shared/protocol/caller';
import { AgentError } from '../../shared/text/errors';
import { isLocale, isTimeZone } from '../../shared/protocol/regions';
import { text, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { listOf } from '../actions/files/cell-names';
import { stringFlag } from '../command/declaration';
import { openSummary } from '../command/open-summary';
import type { CommandRequest } from '../command/request';
import { resolveUrl } from '../command/urls';
import type { BrowserRunner, Invocation } from '../lifecycle/browser-runner';
import { JobStore, jobWithColumns } from '../session/jobs';
import { describeLaunch, isSameLaunch } from '../stock/launch/describe-launch';
import { defineVerb } from './define';
import { visit } from '../actions/navigation';

function regionIn({ flags }: CommandRequest): { locale?: string; timezone?: string } {
  const { locale: typedLocale, timezone } = flags as Record<string, string | undefined>;
  // Also accept the format of `LANG`, such as de_DE.UTF-8.
  const locale = typedLocale?.replace(/\..*/, '').replaceAll('_', '-');
  if (locale && !isLocale(locale))
    throw new AgentError(text`"${locale}" is not a locale. Example: --locale=de-DE`);
  if (timezone && !isTimeZone(timezone))
    throw new AgentError(text`"${timezone}" is not a time zone. Example: --timezone=Asia/Tokyo`);
  return { locale, timezone };
}

/** The agent hears of its jobs once for each browser. */
function savedJobsNotes(call: Call): Wording[] {
  const jobs = call.request.browserWas === 'reused' ? [] : new JobStore(call).all;
  if (!jobs.length) return [];
  return [text`Saved jobs, for \`playwright-cli job-run\`: ${listOf(jobs, jobWithColumns)}.`];
}

export const open = defineVerb({
  name: 'open',
  needsTab: true,
  endsBrowsers: 'own',
  kind: 'navigate',

  opensTab: 'unless-owned',
  flagCapabilities: { profile: 'storage' },
  flags: {
    'base-url': stringFlag('resolve paths such as /orders against this url'),
    locale: { ...stringFlag('the language and region, such as de-DE'), forLaunch: true },
    timezone: { ...stringFlag('the time zone, such as Asia/Tokyo'), forLaunch: true },
  },

  async launch(invocation, runner) {
    const { deployment, request, session, caller } = invocation;
    const { agent } = caller;
    const flags = { ...request.stockFlags, ...regionIn(request) };
    const opener = { openedBy: agent, openerIdentity: caller.identity };
    const launch = describeLaunch(deployment, {
      name: request.session,
      mode: 'open',
      flags,
      ...opener,
    });
    const previous = session.launch;
    if (!previous) return runner.open(invocation, launch);

    const isSubAgent = agent !== MAIN_AGENT;
    const takesAnyBrowser = isSubAgent && !Object.keys(launch.flags).length;
    if (isSameLaunch(previous, launch) || takesAnyBrowser) return runner.open(invocation);
    if (isSubAgent && session.users.some((user) => user !== agent)) {
      throw new AgentError(
        text`Other agents use this browser, and these flags would restart it. Drop them, or open one of your own with -s=<name>.`,
      );
    }
    return runner.open(invocation, launch);
  },

  urlToVisit({ browser: { tabs, saved }, request, caller: { agent } }) {
    const baseUrl = request.flags['base-url'];
    if (baseUrl) saved.baseUrls.set(agent, resolveUrl(baseUrl));
    if (request.args.length) return request.args[0];
    if (baseUrl) return '.';
    // `open` without a URL must not replace the page that the agent is already on.
    return tabs.current(agent) && !tabs.trails.isGuest(agent) ? undefined : 'about:blank';
  },

  summary: ({ request }) => openSummary(request, process.pid),

  async run(call) {
    const outcome = await visit(call);
    return { ...outcome, notes: [...outcome.notes, ...savedJobsNotes(call)] };
  },
});

/** Opens a browser for another command. Throws if none starts. */
export async function openBlankPage(invocation: Invocation, runner: BrowserRunner): Promise<void> {
  const blank = { verb: 'open', args: [], flags: { quiet: true }, stockFlags: {} };
  const request = { ...invocation.request, ...blank };
  await open.launch?.({ ...invocation, verb: open, request }, runner);
}
