import { AgentError } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { bashScriptOf, testOf } from '../actions/scripts';
import { BEFORE, CHECKS, effectIn } from '../actions/sent/effects/checks';
import { effectMismatch } from '../actions/sent/effects/effect-mismatch';
import { savesSilently } from '../actions/sent/effects/saving-writes';
import { latestWatchOf, lookBeforeAction } from '../actions/sent/effects/watch';
import { switchFlag } from '../command/declaration';
import { done, type Outcome, resultSection } from '../command/outcome';
import { type Effect, replayableSteps } from '../session/steps';
import { deadlineMs } from '../system/deadlines';
import { valueOr } from '../system/waiting';
import { defineVerb } from './define';

async function checkLastAction({ browser, caller, request, signal }: Call): Promise<Outcome> {
  if (request.args.join() === BEFORE) {
    await lookBeforeAction(browser, caller.agent);
    return done(resultSection(text`Nothing was checked. Take the action now.`));
  }
  const example = effectIn(request.args);
  const watch = latestWatchOf(browser, caller.agent);
  if (!watch) throw new AgentError(text`Give \`steps --check\` right after the action to check.`);
  await watch.waitForResponses(signal);
  const read = (): Promise<Effect> => watch.read(browser.mask, { example, values: [] });
  // After a silent save, wait out the timeout, since a refusal may still appear.
  const isFinal = (effect: Effect): boolean =>
    !savesSilently(example) && !effectMismatch(example, effect, []);
  const polling = watch.poll(read, isFinal, signal);
  const effect = await valueOr(undefined, deadlineMs('LOOK'), polling);
  const mismatch = effect ? effectMismatch(example, effect, []) : text`The page could not be read.`;
  if (!mismatch) return done(resultSection(text`The last action did that.`));
  throw new AgentError(
    mismatch,
    text`The action ran. Before you repeat it, run: playwright-cli snapshot`,
  );
}

export const steps = defineVerb({
  name: 'steps',
  help: {
    args: '[checks...]',
    summary: 'print your successful actions since `open` as a bash script for `exec`',
    details: CHECKS,
  },
  needsTab: false,
  printsFile: true,
  flags: {
    code: switchFlag('as a Playwright test instead'),
    check: switchFlag('fail unless your last action passes these checks, as the script does'),
  },

  async run(call) {
    const { browser, caller, request } = call;
    if (Boolean(request.flags.check) !== request.args.length > 0)
      throw new AgentError(text`Give --check and its checks together. ${own(CHECKS)}`);
    if (request.flags.check) return checkLastAction(call);
    const recorded = replayableSteps(browser.session, caller.agent);
    if (!recorded.length)
      throw new AgentError(
        text`You have done nothing in this browser yet. Run: playwright-cli open <url>`,
      );
    const script = request.flags.code ? testOf(recorded) : bashScriptOf(recorded, browser.name);
    const notes = recorded.flatMap(({ number, cannotReplay }) =>
      cannotReplay
        ? text`Step ${number} cannot be replayed, so the script stops there. ${own(cannotReplay)}`
        : [],
    );
    return { ...done(resultSection(own(script))), notes };
  },
});
