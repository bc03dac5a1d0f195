import { joinFeatureLists } from './browser-flags';

test('no feature list replaces another', () => {
  const flags = [
    '--enable-features=A',
    '--headless',
    '--disable-features=B',
    '--enable-features=C,D',
  ];
  expect(joinFeatureLists(flags)).toEqual([
    '--disable-features=B',
    '--enable-features=A,C,D',
    '--headless',
  ]);
});
