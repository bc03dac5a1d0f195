import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesBelow } from '../../system/files';
import { missingMember, PRIVATE_MEMBERS } from './member-check';

const FOLDERS = ['src/sandbox/stock/runtime', 'src/sandbox/in-page/playwright'];

test('the probe looks for every private member that the source names', () => {
  const source = FOLDERS.flatMap((folder) => filesBelow(folder).map((name) => join(folder, name)))
    .filter((file) => !/member-check|\.spec\./.test(file))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  // `_params` is an unused parameter, not a member of Playwright's.
  const used = source.match(/\b_[a-z]\w+/g)!.filter((name) => name !== '_params');
  const listed = PRIVATE_MEMBERS.filter((name) => /^_[a-z]/.test(name));
  expect(new Set(listed)).toEqual(new Set(used));
});

test('a longer name does not pass for a member', () => {
  const source = PRIVATE_MEMBERS.join(' ');
  expect(missingMember(source)).toBeUndefined();
  expect(missingMember(source.replace('_postData', '_postDataBuffer'))).toBe('_postData');
});
