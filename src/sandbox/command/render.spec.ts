import { Failure } from '../../shared/text/errors';
import { maskFor } from '../../shared/secrets/mask';
import { block, text } from '../../shared/text/text';
import { UsageError } from './errors';
import { done, failed, resultSection, type Outcome } from './outcome';
import { render } from './render';

const mask = maskFor([{ name: 'key', value: 'admin' }]);
const clicked: Outcome = {
  ...done(resultSection(block('the admin')), { title: 'Code', fence: 'js', body: text`click()` }),
  notes: [text`A popup opened.`],
};

test('one outcome gives the text, --raw and --json', () => {
  const result = 'the <secret>key</secret>';
  expect(render(clicked, 'text', mask)).toEqual({
    exitCode: 0,
    stdout: `### Result\n${result}\n### Code\n\`\`\`js\nclick()\n\`\`\`\n### Notes\n- A popup opened.`,
    stderr: '',
  });
  expect(render(clicked, 'raw', mask)).toEqual({
    exitCode: 0,
    stdout: result,
    stderr: '- A popup opened.',
  });
  expect(JSON.parse(render(clicked, 'json', mask).stdout)).toEqual({ result });
});

test('the exit code follows from the error alone', () => {
  expect(render(done(resultSection(block('### Error'))), 'raw', mask).exitCode).toBe(0);
  const { exitCode, stdout } = render(
    failed(new Failure('POLICY_DENIED', text`No ${'admin'}.`)),
    'text',
    mask,
  );
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /^### Error\n\[POLICY_DENIED\] No <secret>key<\/secret>\.\n.* an admin must allow it\.$/,
  );
});

test("a summary wraps the result in --json, as stock's `open` does", () => {
  const outcome = { ...clicked, summary: { text: text`Opened.`, fields: { pid: 1 } } };
  expect(JSON.parse(render(outcome, 'json', mask).stdout)).toEqual({
    pid: 1,
    result: { result: expect.any(String) },
  });
});

test('a wrong command line goes to stderr, except in --json', () => {
  const outcome = failed(new UsageError(text`Wrong.`));
  expect(render(outcome, 'text', mask)).toEqual({ exitCode: 1, stdout: '', stderr: 'Wrong.' });
  expect(JSON.parse(render(outcome, 'json', mask).stdout)).toEqual({
    isError: true,
    error: 'Wrong.',
  });
});
