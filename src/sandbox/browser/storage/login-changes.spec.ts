import { mapValues } from 'es-toolkit';
import { type Items, mergeChanges } from './login-changes';

type Versions = Record<string, string>;
const siteOfKey = (key: string) => (key === 'elsewhere' ? 'other' : 'erp');
const itemsOf = (versions: Versions): Items =>
  mapValues(versions, (version, key) => ({ site: siteOfKey(key), version, content: version }));

/** The vault after a browser that started from `agreed` has been in each of `states` in turn. */
function vaultAfter(vault: Versions, agreed: Versions, states: Versions[], how = {}) {
  let stored = itemsOf(vault);
  for (const versions of states) {
    const usual = { signedOutSites: new Set<string>(), wasOnlyPageLoad: true };
    const changes = { ...usual, items: itemsOf(versions), agreed, siteOfKey, ...how };
    ({ stored, agreed } = mergeChanges(stored, changes));
  }
  return mapValues(stored, ({ version }) => version);
}

test('a lone browser adds, renews and removes', () => {
  expect(vaultAfter({}, {}, [{ a: '1', b: '1' }, { a: '2' }])).toEqual({ a: '2' });
});

test('what was removed elsewhere comes back under no value and no name', () => {
  const states = [{ a: '2' }, { a: '3', b: '1' }, { c: '1' }, { d: '1', elsewhere: '1' }];
  expect(vaultAfter({}, { a: '1' }, states)).toEqual({ elsewhere: '1' });
});

test('a browser that has signed out too can sign in anew', () => {
  expect(vaultAfter({}, { a: '1' }, [{}, { a: '2' }])).toEqual({ a: '2' });
});

test("renewals never replace another browser's newer value", () => {
  expect(vaultAfter({ a: 'new' }, { a: '1' }, [{ a: '2' }, { a: '3' }])).toEqual({ a: 'new' });
});

test('a renewal is kept though another item was removed elsewhere', () => {
  expect(vaultAfter({ a: '1' }, { a: '1', b: '1' }, [{ a: '2', b: '1' }])).toEqual({ a: '2' });
});

test('a sign-out overrules a newer value, and the refusal of an outdated token does not', () => {
  const after = (state: Versions, how = {}) => vaultAfter({ a: '2' }, { a: '1' }, [state], how);
  const signedOutSites = new Set(['erp']);
  expect(after({})).toEqual({ a: '2' });
  expect(after({}, { wasOnlyPageLoad: false })).toEqual({});
  expect(after({}, { signedOutSites })).toEqual({});
  expect(after({ a: 'guest' }, { signedOutSites })).toEqual({ a: 'guest' });
});
