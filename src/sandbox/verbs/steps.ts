import { AgentError } from '../../shared/text/errors';
import { own, text, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { bashScriptOf, testOf } from '../actions/scripts';
import { BEFORE, CHECKS, effectIn } from '../actions/sent/effects/checks';
import { effectMismatch } from '../actions/sent/effects/effect-mismatch';
import { latestWatchOf, lookBeforeAction } from '../actions/sent/effects/watch';
import { switchFlag } from '../command/declaration';
import { done, type Outcome, resultSection } from '../command/outcome';
import { replayableSteps } from '../session/steps';
import { until } from '../system/waiting';
import { defineVerb } from './define';

/** How long to wait for the page's message once the response has arrived. */
const MESSAGE_TIMEOUT_MS = 2_000;

async function checkLastAction({ browser, caller, request, signal }: Call): Promise<Outcome> {
  if (request.args.join() === BEFORE) {
    await lookBeforeAction(browser, caller.agent);
    return done(resultSection(text`Nothing was checked. Take the action now.`));
  }
  const example = effectIn(request.args);
  const watch = latestWatchOf(browser, caller.agent);
  if (!watch) throw new AgentError(text`Give \`steps --check\` right after the action to check.`);
  let mismatch: Wording | undefined = text`The page could not be read.`;
  const matches = async (): Promise<boolean> => {
    mismatch = effectMismatch(example, await watch.read(browser.mask, { example, values: [] }), []);
    return mismatch === undefined;
  };
  await watch.waitForResponses(signal);
  await until(matches, { timeoutMs: MESSAGE_TIMEOUT_MS, intervalMs: 200, signal });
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
