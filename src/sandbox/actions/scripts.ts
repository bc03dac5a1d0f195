/** Prints an agent's steps as a bash script, or as a Playwright test. */
import { takeWhile } from 'es-toolkit';
import { print } from '../../shared/text/print';
import { word as asWord } from '../../shared/text/text';
import { type Effect, type Replay, type Step, type Variable, variablesIn } from '../session/steps';
import { BEFORE, checksOf } from './sent/effects/checks';
import { sourceOfRoute, sourceWithOpenNumbers } from './sent/effects/patterns';
import { requiredWritesOf, savesSilently } from './sent/effects/saving-writes';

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

const ANSWER_DIALOGS = 'answerDialogs';

const ANSWER_DIALOGS_CODE = `/** Checks the message of each dialog in turn, and answers it. */
async function ${ANSWER_DIALOGS}(page, answers) {
  for (const [message, answer] of answers) {
    const dialog = await page.waitForEvent('dialog');
    expect(dialog.message()).toMatch(message);
    void answer(dialog);
  }
}
`;

const HELPERS = { [IN_RECORD]: IN_RECORD_CODE, [ANSWER_DIALOGS]: ANSWER_DIALOGS_CODE };

function shellForm(word: string | Variable): string {
  if (typeof word === 'string') return print(asWord(word));
  const [before, after] = [word.before, word.after].map((part) => (part ? shellForm(part) : ''));
  return `${before}"$${word.variable}"${after}`;
}

function isDialogAnswer({ verb }: Step): boolean {
  return verb.startsWith('dialog-');
}

/** The steps that answer the dialogs which the step at `index` opens. */
function answersAfter(steps: Step[], index: number): Step[] {
  return takeWhile(steps.slice(index + 1), isDialogAnswer);
}

function shellLinesOf(step: Step, answers: Step[]): string[] {
  const { number, verb, replay, cannotReplay } = step;
  if (!replay) return [`stop ${number} ${shellForm(`It was \`${verb}\`. ${cannotReplay}`)}`];
  const checks = checksOf(replay.effect);
  // After a silent save, any new text may be a refusal. A dialog blocks reading, so read before it opens.
  const needsLook =
    !isDialogAnswer(step) &&
    [step, ...answers].some((each) => each.replay && savesSilently(each.replay.effect));
  const commands = [
    ...(needsLook ? [['steps', '--check', BEFORE]] : []),
    replay.words,
    ...(checks.length ? [['steps', '--check', ...checks]] : []),
  ];
  return commands.map((words) => `step ${number} ${words.map(shellForm).join(' ')}`);
}

export function bashScriptOf(steps: Step[], session: string): string {
  return [
    HEAD,
    ...(steps.some(({ replay }) => !replay) ? [STOP] : []),
    ...(session === 'default' ? [] : [`export PLAYWRIGHT_CLI_SESSION=${shellForm(session)}`]),
    ...variablesIn(steps).map((name) => `: "\${${name}:?Set it to the password that was typed.}"`),
    ...steps.flatMap((step, index) => shellLinesOf(step, answersAfter(steps, index))),
  ].join('\n');
}

export function throwing(reason: string): string {
  return `throw new Error(${JSON.stringify(reason)});`;
}

function patternCode(source: string): string {
  return `new RegExp(${JSON.stringify(source)}, 'i')`;
}

function codeForm(word: string | Variable): string {
  if (typeof word === 'string') return JSON.stringify(word);
  const [before, after] = [word.before, word.after].map((part) => part && codeForm(part));
  return [before, `process.env.${word.variable}`, after].filter(Boolean).join(' + ');
}

/** Matches the whole message, with any numbers. */
function messagePattern(message: string): string {
  return patternCode(`^\\s*${sourceWithOpenNumbers(message).replaceAll(' ', '\\s*')}\\s*$`);
}

function assertionsOf({ url, message }: Effect): string[] {
  const address = url ? [`await expect(page).toHaveURL(${patternCode(sourceOfRoute(url))});`] : [];
  const messages = (message?.split('\n') ?? []).map((line) => {
    const pattern = messagePattern(line);
    return `await expect(page.getByText(${pattern}).filter({ visible: true }).first()).toBeVisible();`;
  });
  return [...address, ...messages];
}

function usesOtherTab({ words }: Replay): boolean {
  return words.some((word) => typeof word === 'string' && word.startsWith('--tab='));
}

/**
 * Playwright dismisses a dialog that has no listener, so the answers are set up before the action.
 * `effects[n]` has the message of the dialog that `answers[n]` answers.
 */
function dialogCodeOf(answers: Step[], effects: Effect[]): string {
  const entries = answers.map(({ verb, replay }, index) => {
    const [text] = (replay?.words ?? []).slice(1).filter((word) => word !== '--');
    const reply = verb === 'dialog-accept' ? `accept(${text ? codeForm(text) : ''})` : 'dismiss()';
    const { message } = effects[index];
    return `[${message ? messagePattern(message) : '/^/'}, (dialog) => dialog.${reply}]`;
  });
  return `${ANSWER_DIALOGS}(page, [${entries.join(', ')}])`;
}

function statementsOf(step: Step, answers: Step[]): string[] {
  const { number, verb, replay } = step;
  const stopped = [step, ...answers].find((each) => !each.replay);
  if (stopped || !replay)
    return [throwing(`Step ${stopped?.number} cannot be replayed. ${stopped?.cannotReplay}`)];
  if (verb.startsWith('tab-') || usesOtherTab(replay))
    return [throwing(`Step ${number} uses another tab. Write its code by hand.`)];
  if (!replay.code.length) {
    const sentence = `Step ${number} was \`${verb}\`, which has no code.`;
    const hasEffect = checksOf(replay.effect).length > 0;
    return [hasEffect ? throwing(`${sentence} Write it by hand.`) : `// ${sentence}`];
  }
  const effects = [step, ...answers].flatMap((each) => each.replay?.effect ?? []);
  const writes = effects.flatMap(requiredWritesOf).map(({ method, url }, index) => ({
    name: `write${number}_${index + 1}`,
    test: `response.request().method() === ${JSON.stringify(method)} && ${patternCode(sourceOfRoute(url))}.test(response.url())`,
  }));
  return [
    ...(answers.length ? [`const dialogs${number} = ${dialogCodeOf(answers, effects)};`] : []),
    ...writes.map(
      ({ name, test }) => `const ${name} = page.waitForResponse((response) => ${test});`,
    ),
    ...replay.code,
    ...(answers.length ? [`await dialogs${number};`] : []),
    ...writes.map(({ name }) => `expect((await ${name}).status()).toBeLessThan(400);`),
    ...assertionsOf(effects[effects.length - 1]),
  ];
}

export function testOf(steps: Step[]): string {
  const statements = steps.flatMap((step, index) => {
    if (isDialogAnswer(step)) return [];
    return statementsOf(step, answersAfter(steps, index));
  });
  const helpers = Object.entries(HELPERS).filter(([name]) =>
    statements.some((line) => line.includes(`${name}(page`)),
  );
  return [
    `const { test, expect } = require('playwright/test');`,
    '',
    ...helpers.map(([, code]) => code),
    `test('the recorded steps', async ({ page }) => {`,
    ...statements.map((line) => `  ${line}`),
    '});',
  ].join('\n');
}
