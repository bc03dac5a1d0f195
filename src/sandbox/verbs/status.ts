import { ruleText, type Settings } from '../../contract/settings';
import { originOf, shortUrl } from '../command/urls';
import type { StepCall } from '../daemon/call';
import { consoleCounts } from '../daemon/internals/page-state';
import type { Tab } from '../daemon/tab';

function limits({ policy, secrets }: Settings): string[] {
  return [
    ...policy.allowed.map(
      ({ pages }, index) =>
        `${index ? 'And of those' : 'Allowed sites'}: ${pages.map(ruleText).join(', ')}`,
    ),
    ...(policy.blocked.length ? [`Blocked sites: ${policy.blocked.map(ruleText).join(', ')}`] : []),
    ...(policy.blockPrivateNetworks ? ['Private networks are blocked.'] : []),
    ...(policy.denied.length ? [`Denied: ${policy.denied.join(', ')}`] : []),
    ...secrets.map(
      ({ name, origins }) => `Secret ${name}: for ${origins.map(ruleText).join(', ')}`,
    ),
  ];
}

/** It asks no page, so it answers even when one is frozen. */
export async function status({ browser, caller, deployment, step }: StepCall): Promise<void> {
  const { tabs, states, stock } = browser;
  const describe = async (tab: Tab): Promise<string> => {
    const { errors, warnings } = await consoleCounts(stock, tab.page);
    const facts = [
      `owner ${tab.owner}`,
      `${errors} console errors`,
      ...(warnings ? [`${warnings} warnings`] : []),
      ...tab.state.modals.map(({ description }) => `open: ${description}`),
    ];
    return `- ${tab.id}${tab.label ? ` (${tab.label})` : ''}${tab === tabs.current(caller.agent) ? ' (current)' : ''} ${originOf(tab.url) ?? shortUrl(tab.url)}: ${facts.join(', ')}`;
  };
  const keys = [...states]
    .filter(([key]) => key === caller.agent || key.startsWith('--'))
    .map(
      ([key, state]) =>
        `State keys${key === caller.agent ? '' : ` (${key})`}: ${Object.keys(state).join(', ') || 'none'}`,
    );
  const hosts = tabs.open.map(({ url }) => (URL.canParse(url) ? new URL(url).hostname : ''));
  const split =
    hosts.includes('localhost') && hosts.includes('127.0.0.1')
      ? [
          'Both localhost and 127.0.0.1 are open. They do not share cookies, so use one of them throughout.',
        ]
      : [];
  step.say(
    [
      `Session ${browser.name}; you are ${caller.agent}.`,
      ...(await Promise.all(tabs.open.map(describe))),
      ...(keys.length ? keys : ['State keys: none']),
      ...split,
      ...limits(deployment.settings),
    ].join('\n'),
  );
}
