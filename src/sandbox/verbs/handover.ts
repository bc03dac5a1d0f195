import type { Answer } from '../../shared/protocol/questions';
import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { cliFor } from '../command/errors';
import { done, resultSection } from '../command/outcome';
import { answerFor } from '../session/questions';
import { defineVerb } from './define';
import { requireViewUrl } from './view';

function whyNotAsked({ browser }: Call, answer: Answer | undefined): AgentError {
  if (answer === 'cannot ask')
    return new AgentError(
      text`This host cannot pause for the user. Run \`${cliFor(browser.name)} view\`, pass on its link, and wait for their reply.`,
    );
  const cause =
    answer === 'busy'
      ? text`The user has another question to answer first.`
      : text`The user was not asked.`;
  return new AgentError(
    cause,
    text`Run this alone in a call: ${cliFor(browser.name)} handover '<what to do>'`,
  );
}

/** The host pauses the run before this verb starts, and resumes it once the user has answered. */
export const handover = defineVerb({
  name: 'handover',
  help: {
    args: '<reason>',
    summary: 'pause until the user has done a step in the browser, such as a sign-in',
  },
  needsTab: true,
  kind: 'read',
  showsPage: true,
  runsBesideDialog: true,
  asksPerson: 'handover',

  async run(call) {
    const { browser, tab, caller, settings } = call;
    requireViewUrl(settings);
    const { answer } = answerFor(browser.session, 'handover', caller.call) ?? {};
    if (answer !== 'yes' && answer !== 'no') throw whyNotAsked(call, answer);

    const page = tab.hasModal ? done() : await tab.looks.describeAfresh(caller.agent);
    const verdict = text`The user has handed the browser back. You are on tab ${tab.name}.`;
    if (answer === 'yes') return { ...page, sections: [resultSection(verdict), ...page.sections] };
    return {
      ...page,
      error: new AgentError(
        text`The user declined, so the step may be undone. Ask them how to go on.`,
      ),
    };
  },
});
