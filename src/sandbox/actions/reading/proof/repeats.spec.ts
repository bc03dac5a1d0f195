import { Repeats } from './repeats';

/** The suspect row among these pages, whose count agrees with the stated total. */
function suspectIn(...pages: string[]) {
  const repeats = new Repeats();
  for (const page of pages) {
    const rows = [...page].map((text, place) => ({
      section: 'body' as const,
      top: place,
      height: 1,
      place,
      cells: [{ text }],
    }));
    repeats.add(rows, (place) => place === 0);
  }
  return repeats.suspect(true);
}

test('a right total excuses a twin across two pages, but no row from further up', () => {
  expect(suspectIn('甲乙丙丁', '丁')).toBeUndefined();
  expect(suspectIn('甲乙丙丁', '甲')).toBe(5);
});

test('a list that has alike rows within a page may have them anywhere', () => {
  expect(suspectIn('甲乙乙丁', '甲')).toBeUndefined();
});
