import { serverSideOf } from './server-side';

test('an object that the server has dropped has no server side, rather than a TypeError', () => {
  const dispatchers = new Map<object, { _object: string }>();
  const page = { _connection: { toImpl: (client: object) => dispatchers.get(client)!._object } };
  dispatchers.set(page, { _object: 'server page' });
  expect(serverSideOf(page)).toBe('server page');
  dispatchers.clear();
  expect(serverSideOf(page)).toBeUndefined();
});
