import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError, messageOf } from '../../contract/errors';
import { WAIT_CONDITIONS } from '../../contract/verbs';
import type { TabCall } from '../daemon/call';
import { pageDigest } from '../snapshot/digest';
import { matchQuery, parseQuery } from '../snapshot/query';
import { within } from '../system/waiting';
import { hugePageDigest, locatorFor } from './huge-page';
import { isRef } from './targets';

const DEFAULT_TIMEOUT_MS = 10_000;
const IDLE_MS = 500;

async function exists({ tab, step }: TabCall, target: string): Promise<boolean> {
  const query = parseQuery(target);
  if (query && tab.isHuge) return (await locatorFor(tab, query).count()) > 0;
  if (query) return matchQuery((await tab.snapshot()).nodes, query).length > 0;
  try {
    return (await (await step.locate(target)).locator.filter({ visible: true }).count()) > 0;
  } catch (error) {
    if (isRef(target) || messageOf(error).includes('does not match any elements')) return false;
    throw /pars|selector|Unknown engine/i.test(messageOf(error))
      ? new AgentError(`Cannot read ${target}: ${messageOf(error).split('\n')[0]}`)
      : error;
  }
}

async function showsText({ tab: { page } }: TabCall, text: string): Promise<boolean> {
  const counts = page.frames().map((frame) => {
    const count = frame
      .getByText(text)
      .filter({ visible: true })
      .count()
      .catch(() => 0);
    return frame === page.mainFrame() ? count : within(500, count);
  });
  return (await Promise.all(counts)).some(Boolean);
}

function conditionFor(call: TabCall): () => boolean | Promise<boolean> {
  const {
    tab,
    command: {
      args: [condition],
    },
  } = call;
  const [, kind, given] = /^([a-z-]+):(.+)$/s.exec(condition) ?? [];
  const value = given?.replace(/^(["'])(.*)\1$/s, '$2');
  if (condition === 'network-idle')
    return () => !tab.network.open.length && Date.now() - tab.network.lastActivity >= IDLE_MS;
  if (kind === 'exists') return () => exists(call, value);
  if (kind === 'gone') return async () => !(await exists(call, value));
  if (kind === 'text') return () => showsText(call, value);
  if (kind === 'url-contains') return () => tab.page.url().includes(value);
  throw new AgentError(`Cannot wait for "${condition}". ${WAIT_CONDITIONS}`);
}

export async function wait(call: TabCall): Promise<void> {
  const {
    tab,
    step,
    signal,
    command: { args, own },
  } = call;
  const holds = conditionFor(call);
  const timeout = Number(own.timeout ?? DEFAULT_TIMEOUT_MS);
  const started = Date.now();
  let met = false;
  await step.unlessModal(async () => {
    while (!tab.closed && !tab.state.modals.length) {
      // A page in the middle of a navigation cannot be asked, which is not yet an answer.
      const asking = Promise.resolve(holds()).catch((error: unknown) =>
        error instanceof AgentError ? Promise.reject(error) : false,
      );
      met = (await within(Math.max(timeout - (Date.now() - started), 2_000), asking)) ?? false;
      if (met || Date.now() - started >= timeout) return;
      await sleep(50, undefined, { signal });
    }
  });
  if (met) return step.say(`${args[0]} holds after ${Date.now() - started} ms.`);
  if (tab.closed) throw new AgentError(`Tab ${tab.id} closed before ${args[0]} held.`);
  if (tab.state.modals.length) return step.fail(`A dialog opened before ${args[0]} held.`);
  const requests = tab.network.open.length
    ? [`Requests in flight: ${tab.network.open.slice(0, 4).join('; ')}`]
    : [];
  const page = tab.network.navigatingTo
    ? '(still loading)'
    : tab.isHuge
      ? await hugePageDigest(tab, true)
      : pageDigest((await tab.snapshot()).nodes);
  throw new AgentError(
    [
      `Timed out after ${timeout} ms waiting for ${args[0]}.`,
      ...requests,
      `The page at ${tab.page.url()} shows:`,
      page,
    ].join('\n'),
  );
}
