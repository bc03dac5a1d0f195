import {
  type OriginRule,
  ruleText,
  type Settings,
  writeListText,
} from '../../shared/protocol/settings';
import { inline, joined, own, text, type Wording } from '../../shared/text/text';
import { isUrl } from '../../shared/text/url';
import type { Call } from '../actions/call';
import type { Tab } from '../browser/tabs/tab';
import { done, resultSection } from '../command/outcome';
import { originOf, shortUrl } from '../command/urls';
import { consoleCounts } from '../stock/runtime/page-state';
import { defineVerb } from './define';

async function tabLine({ browser, caller }: Call, tab: Tab): Promise<Wording> {
  const { errors, warnings } = await consoleCounts(browser.stock, tab.page);
  const facts = [own(`owner ${tab.owner}`), text`${errors} console errors`];
  if (warnings) facts.push(text`${warnings} warnings`);
  for (const { description } of tab.state.modals) facts.push(text`open: ${description}`);
  const current = own(tab === browser.tabs.current(caller.agent) ? ' (current)' : '');
  return text`- ${tab.name}${current} ${originOf(tab.url) ?? shortUrl(tab.url)}: ${joined(facts, ', ')}`;
}

function stateLines({ browser, caller }: Call): Wording[] {
  const visible = [...browser.states].filter(
    ([key]) => key === caller.agent || key.startsWith('--'),
  );
  if (!visible.length) return [text`State keys: none`];
  return visible.map(([key, state]) => {
    const whose = key === caller.agent ? text`` : text` (${key})`;
    return text`State keys${whose}: ${inline(Object.keys(state).join(', ') || 'none')}`;
  });
}

function cookieWarnings(tabs: Tab[]): Wording[] {
  const hosts = tabs.map(({ url }) => (isUrl(url) ? new URL(url).hostname : ''));
  if (!hosts.includes('localhost') || !hosts.includes('127.0.0.1')) return [];
  return [
    text`Both localhost and 127.0.0.1 are open. They do not share cookies, so use one of them throughout.`,
  ];
}

function limitLines({ policy, secrets }: Settings): Wording[] {
  const sites = (rules: OriginRule[]): string => rules.map(ruleText).join(', ');
  const limits = policy.allowed.map(
    ({ pages }, index) => `${index ? 'And of those' : 'Allowed sites'}: ${sites(pages)}`,
  );
  if (policy.blocked.length) limits.push(`Blocked sites: ${sites(policy.blocked)}`);
  if (policy.blockPrivateNetworks) limits.push('Private networks are blocked.');
  if (policy.denied.length) limits.push(`Denied: ${policy.denied.join(', ')}`);
  const { controls = [], origins: confirmed = [] } = policy.confirm ?? {};
  if (controls.length) limits.push(`Controls that need the user's yes: ${controls.join(', ')}`);
  if (confirmed.length)
    limits.push(`Sites on which changes need the user's yes: ${sites(confirmed)}`);
  for (const list of policy.writes?.confirmed ?? [])
    limits.push(`Writes that need the user's yes: ${writeListText(list)}`);
  for (const list of policy.writes?.blocked ?? []) limits.push(`Read-only: ${writeListText(list)}`);
  for (const { name, origins } of secrets) limits.push(`Secret ${name}: for ${sites(origins)}`);
  return limits.map(own);
}

/** Does not query any page, so it works even when one is frozen. */
export const status = defineVerb({
  name: 'status',
  help: { args: '', summary: 'show the session, tabs, dialogs, errors and state keys' },
  needsTab: false,
  runsBesidePerson: true,

  async run(call) {
    const { browser, caller, settings } = call;
    const tabs = browser.tabs.open;
    return done(
      resultSection(
        text`Session ${browser.name}; you are ${own(caller.agent)}.`,
        ...(await Promise.all(tabs.map((tab) => tabLine(call, tab)))),
        ...(browser.person.isInControl ? [text`A person has control of this browser.`] : []),
        ...(browser.remembered
          ? [own(`Remembered logins: ${browser.remembered.vault.sites.join(', ') || 'none yet'}`)]
          : []),
        ...stateLines(call),
        ...cookieWarnings(tabs),
        ...limitLines(settings),
      ),
    );
  },
});
