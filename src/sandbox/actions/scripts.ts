/** Prints an agent's steps as a bash script, or as a Playwright test. */
import { print } from '../../shared/text/print';
import { word as asWord } from '../../shared/text/text';
import { type Effect, type Replay, type Step, type Variable, variablesIn } from '../session/steps';
import { checksOf } from './sent/effects/checks';
import { sourceOfRoute, sourceWithOpenNumbers } from './sent/effects/patterns';
import { requiredWritesOf } from './sent/effects/saving-writes';

const HEAD = `#!/usr/bin/env bash
# Run it with: playwright-cli exec -- bash <this file>
step() {
  playwright-cli --quiet "\${@:2}" && return
  echo "Stopped at step $1. The steps before it are done."
  exit 1
}`;

const STOP = `stop() {
  echo "Stopped at step $1, which cannot be replayed. $2 The steps before it are done."
  exit 1
}`;

export const IN_RECORD = 'inRecord';

const IN_RECORD_CODE = `/** Finds a control in the innermost row or card that shows these texts. */
function ${IN_RECORD}(page, texts, control) {
  const boxes = page.locator('tr, li, article, [role=row], [role=listitem], [class*=card], [class*=item], [class*=row]');
  const parts = [control, ...texts.map((text) => page.getByText(text, { exact: true }))];
  const records = parts.reduce((found, has) => found.filter({ has }), boxes);
  return records.filter({ hasNot: records }).locator(control);
}
`;

function shellForm(word: string | Variable): string {
  if (typeof word === 'string') return print(asWord(word));
  const [before, after] = [word.before, word.after].map((part) => (part ? shellForm(part) : ''));
  return `${before}"$${word.variable}"${after}`;
}

function shellLinesOf({ number, verb, replay, cannotReplay }: Step): string[] {
  if (!replay) return [`stop ${number} ${shellForm(`It was \`${verb}\`. ${cannotReplay}`)}`];
  const checks = checksOf(replay.effect);
  const commands = [replay.words, ...(checks.length ? [['steps', '--check', ...checks]] : [])];
  return commands.map((words) => `step ${number} ${words.map(shellForm).join(' ')}`);
}

export function bashScriptOf(steps: Step[], session: string): string {
  return [
    HEAD,
    ...(steps.some(({ replay }) => !replay) ? [STOP] : []),
    ...(session === 'default' ? [] : [`export PLAYWRIGHT_CLI_SESSION=${shellForm(session)}`]),
    ...variablesIn(steps).map((name) => `: "\${${name}:?Set it to the password that was typed.}"`),
    ...steps.flatMap(shellLinesOf),
  ].join('\n');
}

export function throwing(reason: string): string {
  return `throw new Error(${JSON.stringify(reason)});`;
}

function patternCode(source: string): string {
  return `new RegExp(${JSON.stringify(source)}, 'i')`;
}

function assertionsOf({ url, message }: Effect): string[] {
  const address = url ? [`await expect(page).toHaveURL(${patternCode(sourceOfRoute(url))});`] : [];
  const messages = (message?.split('\n') ?? []).map((line) => {
    const words = sourceWithOpenNumbers(line).replaceAll(' ', '\\s*');
    const pattern = patternCode(`^\\s*${words}\\s*$`);
    return `await expect(page.getByText(${pattern}).filter({ visible: true }).first()).toBeVisible();`;
  });
  return [...address, ...messages];
}

/** `opensDialog` means that the message was a dialog's, and is not on the page. */
function statementsOf(
  { words, code, effect }: Replay,
  number: number,
  opensDialog: boolean,
): string[] {
  if (!code.length) return [`// No code stands for ${JSON.stringify(words[0])}.`];
  const writes = requiredWritesOf(effect).map(({ method, url }, index) => ({
    name: `write${number}_${index + 1}`,
    test: `response.request().method() === ${JSON.stringify(method)} && ${patternCode(sourceOfRoute(url))}.test(response.url())`,
  }));
  return [
    ...writes.map(
      ({ name, test }) => `const ${name} = page.waitForResponse((response) => ${test});`,
    ),
    ...code,
    ...writes.map(({ name }) => `expect((await ${name}).status()).toBeLessThan(400);`),
    ...(opensDialog ? [] : assertionsOf(effect)),
  ];
}

export function testOf(steps: Step[]): string {
  const statements = steps.flatMap(({ number, replay, cannotReplay }, index) => {
    if (!replay) return throwing(`Step ${number} cannot be replayed. ${cannotReplay}`);
    return statementsOf(replay, number, steps[index + 1]?.verb.startsWith('dialog-') ?? false);
  });
  const namesRecord = statements.some((line) => line.includes(`${IN_RECORD}(page`));
  return [
    `const { test, expect } = require('playwright/test');`,
    '',
    ...(namesRecord ? [IN_RECORD_CODE] : []),
    `test('the recorded steps', async ({ page }) => {`,
    ...statements.map((line) => `  ${line}`),
    '});',
  ].join('\n');
}
