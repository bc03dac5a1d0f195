import { lines, own, text, type Wording } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import type { Deployment } from '../session/deployment';
import { Session, type Launch } from '../session/session';
import { coreVersion } from '../stock/launch/cli-files';
import { profileOf } from '../stock/launch/describe-launch';
import { defineVerb } from './define';

interface Listing {
  name: string;
  workspace: string;
  status: 'open' | 'hibernated';
  browserType: string;
  userDataDir: string | null;
  headed: false;
  persistent: boolean;
  attached: boolean;
  compatible: true;
  version?: string;
}

function listingOf({ workspace, install }: Deployment, session: Session): Listing {
  const launch = session.launch as Launch;
  const { name, mode, flags } = launch;
  return {
    name,
    workspace,
    status: session.running ? 'open' : 'hibernated',
    browserType: String(flags.browser ?? 'chromium'),
    userDataDir: profileOf(session, launch) ?? null,
    headed: false,
    persistent: Boolean(flags.persistent || flags.profile),
    attached: mode === 'attach',
    compatible: true,
    version: coreVersion(install.cliDir),
  };
}

function linesFor({ name, status, browserType, userDataDir, attached }: Listing): Wording[] {
  const facts = [
    `status: ${status}`,
    `browser-type: ${browserType}${attached ? ' (attached)' : ''}`,
  ];
  if (!attached) facts.push(`user-data-dir: ${userDataDir ?? '<in-memory>'}`, 'headed: false');
  return [text`- ${name}:`, ...facts.map((fact) => own(`  - ${fact}`))];
}

export const list = defineVerb({
  name: 'list',
  needsTab: false,

  async launch({ deployment, caller, request }, runner) {
    const browsers = Session.allOf(deployment, caller.conversation)
      .map((session) => listingOf(deployment, session))
      .filter(({ status, attached }) => status === 'open' || (runner.wakesBrowsers && !attached));
    const listed = lines([text`### Browsers`, ...browsers.flatMap(linesFor)]);
    // Even with --all, other conversations' browsers are not listed.
    const others = request.stockFlags.all ? { servers: [], channelSessions: [] } : {};
    return summarized(browsers.length ? listed : text`  (no browsers)`, { browsers, ...others });
  },
});
