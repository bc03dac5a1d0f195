/** Serves the host's requests (live view, approvals, spare browser) when no daemon took them. */

import { unsealInput, type ViewRequest, type ViewState } from '../../shared/protocol/live-view';
import type { Question, QuestionRequest, Reply } from '../../shared/protocol/questions';
import { runnerFor } from '../lifecycle/choose-runner';
import { askIfAlive } from '../lifecycle/daemon-client';
import { startDaemon } from '../lifecycle/daemon-process';
import type { Requester } from '../lifecycle/browser-runner';
import { closedViewFor } from '../session/closed-views';
import { controllerOf, isControlled } from '../session/control';
import { createLink, linkWithId } from '../session/links';
import { openQuestion, recordAnswer, useAnswer } from '../session/questions';
import { Session } from '../session/session';
import { storedStepsFor } from '../session/steps';
import type { Output } from '../session/wire';

function asOutput(reply: object): Output {
  return { exitCode: 0, stdout: JSON.stringify(reply) };
}

/** Watching leaves a hibernating browser asleep; only taking control wakes it. */
async function serveView(requester: Requester, session: Session, json: string): Promise<Output> {
  const request = JSON.parse(json) as ViewRequest;
  const { launch } = session;
  const key = launch && linkWithId(session, request.link)?.key;
  if (!launch || !key) return asOutput(closedViewFor(session, request));

  if (unsealInput(request, key)?.inputs.some(({ type }) => type === 'take'))
    await startDaemon(requester, session, launch);
  const answer = await askIfAlive(requester, session, { op: 'view', argv: [json] });
  if (answer !== 'silent') return answer;
  const steps = storedStepsFor(request, session);
  const controller = isControlled(session) ? undefined : controllerOf(session);
  const batch = unsealInput(request, key);
  const lostInput = batch && { taken: batch.first + batch.inputs.length - 1, hasLostInput: true };
  return asOutput({ state: 'hibernating', steps, controller, ...lostInput } satisfies ViewState);
}

function serveQuestion(
  { caller, deployment }: Requester,
  session: Session,
  request: QuestionRequest,
): Question | Reply | undefined {
  const { launch } = session;
  if (!launch) return undefined;
  if (request.step === 'use') return useAnswer(session, request.key, caller.call);
  if (request.step === 'answer') {
    recordAnswer(session, request.key, request, caller.call);
    return undefined;
  }
  if (request.kind === 'confirm')
    return openQuestion(session, caller.agent, request.kind, request.key);
  if (!deployment.settings.viewUrl || !runnerFor(deployment.install).hasLiveView) return undefined;
  return {
    ...openQuestion(session, caller.agent, request.kind, request.key),
    link: createLink(session, launch.name),
  };
}

/** The arguments are `-s`, the browser's name, and the request as JSON. */
export async function serveHost(
  requester: Requester,
  op: string,
  [, name, json]: string[],
): Promise<Output> {
  const session = Session.named(requester.deployment, requester.caller.conversation, name);
  if (op === 'spare')
    return runnerFor(requester.deployment.install)
      .startSpare(requester, session)
      .then(
        () => asOutput({}),
        () => asOutput({}),
      );
  if (op === 'view') return serveView(requester, session, json);
  return asOutput(serveQuestion(requester, session, JSON.parse(json) as QuestionRequest) ?? {});
}
