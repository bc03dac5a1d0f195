import { NO_POLICY } from '../../shared/protocol/settings';
import { catalogFor } from '../verbs';
import { admit, admitAgent } from './admit';

const catalog = catalogFor('node_modules/@playwright/cli');
const admitting = (name: string, stockFlags: object, denied: string[]) => () =>
  admit(
    catalog.verb(name),
    { stockFlags } as any,
    { policy: { ...NO_POLICY, denied }, secrets: [] } as any,
  );

test.each<[string, object, string]>([
  ['eval', {}, 'eval'],
  ['cookie-get', {}, 'storage'],
  ['open', { profile: 'p' }, 'storage'],
  ['drop', { path: 'a' }, 'upload'],
  ['open', { config: 'c.json' }, 'upload'],
  ['open', { browser: 'firefox' }, 'upload'],
  ['teleport', {}, 'upload'],
])('%s %j is refused when %s is denied, and not without a policy', (name, flags, capability) => {
  expect(admitting(name, flags, [capability])).toThrow('[POLICY_DENIED]');
  expect(admitting(name, flags, [])).not.toThrow();
});

test('a denied capability refuses nothing else', () => {
  expect(admitting('drop', { data: 'x' }, ['upload'])).not.toThrow();
  expect(admitting('open', { browser: 'chromium' }, ['storage'])).not.toThrow();
});

test.each([
  ['reset', 'main', ['main', 'worker'], true],
  ['reset', 'worker', ['worker', 'worker'], true],
  ['reset', 'worker', ['worker', 'main'], false],
  ['attach', 'worker', [], true],
  ['delete-data', 'worker', ['worker'], false],
  ['click', 'worker', ['main'], true],
])('%s by %s on a browser used by %j: %s', (name, agent, users, isAllowed) => {
  const admission = () => admitAgent(catalog.verb(name), agent, () => users);
  if (isAllowed) expect(admission).not.toThrow();
  else expect(admission).toThrow('Only the main agent');
});
