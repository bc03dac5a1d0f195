import { AgentError } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { bashScriptOf, testOf } from '../actions/scripts';
import { switchFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { replayableSteps } from '../session/steps';
import { defineVerb } from './define';

export const steps = defineVerb({
  name: 'steps',
  help: {
    args: '',
    summary: 'print your successful actions since `open` as a bash script for `exec`',
  },
  needsTab: false,
  printsFile: true,
  flags: { code: switchFlag('as a Playwright test instead') },

  async run({ browser, caller, request }) {
    const replays = replayableSteps(browser.session, caller.agent).flatMap(
      ({ replay }) => replay ?? [],
    );
    if (!replays.length)
      throw new AgentError(
        text`You have done nothing in this browser yet. Run: playwright-cli open <url>`,
      );
    return done(
      resultSection(
        own(request.flags.code ? testOf(replays) : bashScriptOf(replays, browser.name)),
      ),
    );
  },
});
