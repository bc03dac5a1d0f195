/** The effect of a command that has been through the pipeline. */
import type { Mask } from '../../../shared/secrets/mask';
import { EffectWatch, type Expected } from '../../actions/sent/effects/watch';
import type { Effect } from '../../session/steps';
import type { Execution } from '../execution';
import { draftOf } from './draft';

/** An announcement belongs to the first watch that reads it, so a command has only one. */
const watches = new WeakMap<Execution, EffectWatch>();

/** Undefined for a command that had no tab. */
export function watchOf(execution: Execution): EffectWatch | undefined {
  const { verb, call, place, touched, sent } = execution;
  const known = watches.get(execution);
  if (known || !place || !verb.needsTab) return known;
  const { tab } = place;
  const { seen } = tab.looks.viewOf(call.caller.agent);
  const hasGivenInput = (tab.lastInput?.at ?? 0) >= execution.receivedAt;
  const watch = new EffectWatch({
    browser: call.browser,
    tab,
    startUrls: [place.url, ...touched.map((element) => tab.looks.frameOf(element).url())],
    lookBefore: (hasGivenInput && tab.lastInput?.lookBefore) || draftOf(execution)?.lookBefore,
    lookAfter: seen === place.seen ? undefined : seen,
    writes: sent?.writes ?? [],
    mayMove: verb.kind === 'act',
    expectsMessage: verb.releasesPage ?? verb.expectsEffect?.(call.request) ?? false,
  });
  watches.set(execution, watch);
  return watch;
}

/**
 * Call it for every command of a replay, so that no step takes an earlier one's message for its own.
 * With `expected`, it waits briefly for the example's message, and also looks for it in plain text.
 */
export async function effectOf(
  execution: Execution,
  mask: Mask,
  expected?: Expected,
): Promise<Effect> {
  const watch = watchOf(execution);
  if (!watch) return { writes: [] };
  const isFinal = (effect: Effect): boolean =>
    !expected?.example.message || !effect.writes.length || effect.message !== undefined;
  return watch.poll(() => watch.read(mask, expected), isFinal, execution.call.signal);
}
