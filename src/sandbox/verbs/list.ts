import { lines, own, text, type Text } from '../../contract/text';
import { summarized } from '../command/outcome';
import { Session, type Launch } from '../session/session';
import { defineVerb } from './define';

interface Listing {
  name: string;
  status: 'open' | 'hibernated';
  browserType: string;
  userDataDir: string | null;
  headed: false;
  persistent: boolean;
  attached: boolean;
}

function listingOf(session: Session): Listing {
  const { name, mode, flags } = session.launch as Launch;
  const profile = flags.profile ?? (flags.persistent && session.file('profile'));
  return {
    name,
    status: session.running ? 'open' : 'hibernated',
    browserType: String(flags.browser ?? 'chromium'),
    userDataDir: profile ? String(profile) : null,
    headed: false,
    persistent: Boolean(profile),
    attached: mode === 'attach',
  };
}

function linesFor({ name, status, browserType, userDataDir, attached }: Listing): Text[] {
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

  async launch({ deployment, caller }, driver) {
    const browsers = Session.allOf(deployment, caller.conversation)
      .map(listingOf)
      .filter(({ status, attached }) => status === 'open' || (driver.wakesBrowsers && !attached));
    const listed = lines([text`### Browsers`, ...browsers.flatMap(linesFor)]);
    return summarized(browsers.length ? listed : text`  (no browsers)`, { browsers });
  },
});
