import { print } from '../../shared/text/print';
import { word as asWord } from '../../shared/text/text';
import { type Replay, type Variable, variablesIn } from '../session/steps';
import { steadyPartOf } from '../snapshot/lasting';

/** An agent's steps as a bash script, or as a Playwright test. */

const CHECK_TIMEOUT_MS = 5_000;

const HEAD = `#!/usr/bin/env bash
# Run it with: playwright-cli exec -- bash <this file>
step() {
  playwright-cli --quiet "\${@:2}" && return
  echo "Stopped at step $1. The steps before it are done."
  exit 1
}`;

function shellForm(word: string | Variable): string {
  return typeof word === 'string' ? print(asWord(word)) : `"$${word.variable}"`;
}

function conditionsOf({ effect: { url, message } }: Replay): string[] {
  const address = url && new URL(url).pathname.replace(/\d.*/, '');
  return [
    address && `url-contains:${address}`,
    message && `text:${steadyPartOf(message, [])}`,
  ].filter((each): each is string => Boolean(each));
}

export function bashScriptOf(replays: Replay[], session: string): string {
  const steps = replays.flatMap((replay, index) =>
    [
      replay.words,
      ...conditionsOf(replay).map((condition) => [
        'wait',
        condition,
        `--timeout=${CHECK_TIMEOUT_MS}`,
      ]),
    ].map((words) => `step ${index + 1} ${words.map(shellForm).join(' ')}`),
  );
  return [
    HEAD,
    ...(session === 'default' ? [] : [`export PLAYWRIGHT_CLI_SESSION=${shellForm(session)}`]),
    ...variablesIn(replays).map(
      (name) => `: "\${${name}:?Set it to the password that was typed.}"`,
    ),
    ...steps,
  ].join('\n');
}

export function testOf(replays: Replay[]): string {
  const statements = replays.flatMap(({ words, code }) =>
    code.length ? code : [`// No code stands for ${JSON.stringify(words[0])}.`],
  );
  return [
    `const { test, expect } = require('playwright/test');`,
    '',
    `test('the recorded steps', async ({ page }) => {`,
    ...statements.map((line) => `  ${line}`),
    '});',
  ].join('\n');
}
