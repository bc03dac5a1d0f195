/** Waits for an element to be usable, and says what is in the way when it stays unusable. */
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError } from '../../../shared/text/errors';
import { own, text, type Wording } from '../../../shared/text/text';
import { Tab } from '../../browser/tabs/tab';
import type { Obstacle } from '../../in-page/protocol/obstacle';
import type { Description } from '../../in-page/protocol/reading';
import { named } from '../../snapshot/naming';
import type { TabCall } from '../call';

export const ACTION_TIMEOUT = { timeout: 5_000 };
/** An overlay seldom goes away by itself, unless the page is loading or animating. */
const SHORT_TIMEOUT_MS = 1_000;
const RETRY_MS = 50;

export function isObstacle(answer: object | undefined): answer is Obstacle {
  return answer !== undefined && 'kind' in answer;
}

function coveredAdvice({ cover, freeSpot }: Obstacle & { kind: 'covered' }, ref: string): Wording {
  const look = text`playwright-cli snapshot --within=${own(cover.ref)}`;
  if (!freeSpot) return text`Close it or move it first. To see what it offers, run: ${look}`;
  return text`A part of it is free: add --at=${freeSpot.x},${freeSpot.y}, as in \`playwright-cli click ${own(ref)} --at=${freeSpot.x},${freeSpot.y}\`.`;
}

export function obstacleError(element: Description, obstacle: Obstacle): AgentError {
  const it = named(element);
  switch (obstacle.kind) {
    case 'gone':
      return new AgentError(
        text`${it} left the page before it could be used. Run: playwright-cli snapshot --interactive-only`,
      );
    case 'disabled':
      return new AgentError(
        text`${it} is disabled. See what the page is waiting for: playwright-cli snapshot --interactive-only`,
      );
    case 'read-only':
      return new AgentError(
        text`${it} is read-only. If it is a picker, click it, then click your choice in what opens.`,
      );
    case 'no focus':
      return new AgentError(
        text`${it} does not take the focus. A dialog may be in the way. Run: playwright-cli snapshot --interactive-only`,
      );
    case 'hidden':
      return new AgentError(
        text`${it} is hidden. Open the menu, tab or section that holds it. Run: playwright-cli snapshot --interactive-only`,
      );
    case 'no pointer':
      return new AgentError(
        text`${it} takes no clicks now. Use its label or the control around it. Run: playwright-cli snapshot --interactive-only`,
      );
    case 'outside':
      return new AgentError(
        text`That point is outside ${it}, which is ${obstacle.size.x} by ${obstacle.size.y} pixels.`,
      );
    case 'only controls':
      return new AgentError(
        text`${it} was not clicked, since the click would land on ${named(obstacle.control)} inside it. Click the control that you mean: playwright-cli snapshot --within=${own(element.ref)}`,
      );
    case 'covered':
      return new AgentError(
        text`${it} is covered by ${named(obstacle.cover)}.`,
        coveredAdvice(obstacle, element.ref),
      );
  }
}

function timeoutFor(obstacle: Obstacle, { network }: Tab): number {
  if (['gone', 'outside', 'only controls'].includes(obstacle.kind)) return 0;
  const isLasting =
    obstacle.kind === 'covered'
      ? !obstacle.isFleeting
      : /^(read-only|no focus)$/.test(obstacle.kind);
  return isLasting && !network.open.length ? SHORT_TIMEOUT_MS : ACTION_TIMEOUT.timeout;
}

/** Retries until there is no obstacle. `attempt` must have no effect when it returns one. */
export async function whenUsable<Result extends object | undefined>(
  { tab, signal }: TabCall,
  element: Description,
  attempt: () => Promise<Result | Obstacle>,
  timeoutMs?: number,
): Promise<Result> {
  const started = Date.now();
  for (;;) {
    const answer = await attempt();
    if (!isObstacle(answer)) return answer;
    const limitMs = answer.kind === 'gone' ? 0 : (timeoutMs ?? timeoutFor(answer, tab));
    if (Date.now() - started >= limitMs) throw obstacleError(element, answer);
    await sleep(RETRY_MS, undefined, { signal });
  }
}
