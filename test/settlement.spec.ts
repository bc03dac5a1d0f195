import { useCases } from './support/cases';

const { ok, show } = useCases();

test('a page that fails every check is not called settled', async () => {
  await show(
    `<button onclick="window.dispatchEvent = EventTarget.prototype.dispatchEvent = () => { throw new Error('no') }">Go</button>`,
  );
  expect(await ok('click button')).toContain('Still pending: the page could not be checked.');
});

test('a dialog is reported as a dialog, not as pending work', async () => {
  await show(`<button onclick="setTimeout(() => alert('Hi'), 50)">Go</button>`);
  const result = await ok('click button');
  expect(result).toContain('Hi');
  expect(result).not.toContain('Still pending');
  await ok('dialog-accept');
});
