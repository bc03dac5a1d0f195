import type { TabCall, TabVerb, Target } from '../verbs/define';
import { matchTarget, resolveTarget } from '../verbs/support/targets';
import type { Job } from './job';

function isTarget({ syntax }: Job, argumentIndex: number): boolean {
  return /target$/i.test(syntax.args[argumentIndex] ?? '');
}

/**
 * Starts to look for an action's only target, so that the question travels to the page together
 * with the one that readies it. Whatever goes wrong here is met again, and told, in the usual way.
 */
export function findTargetEarly(job: Job, verb: TabVerb, call: TabCall): TabCall['earlyTarget'] {
  const { request, tab } = call;
  const findsOneElement = verb.kind === 'act' && verb.run && isTarget(job, 0) && !isTarget(job, 1);
  if (!findsOneElement || verb.resolvesOwnTargets || !request.args.length) return undefined;
  // A slow frame delays the action, and the page may redraw the element meanwhile.
  if (tab.hasModal || tab.page.frames().length > 1) return undefined;
  return matchTarget(call, request.args[0]).catch(() => undefined);
}

/** The call with its role queries replaced by refs. */
export async function resolveTargets(job: Job, verb: TabVerb, call: TabCall): Promise<TabCall> {
  const { request, tab } = call;
  if (verb.resolvesOwnTargets || tab.hasModal) return call;
  const options = {
    timeoutMs: Number(request.flags.timeout ?? 0),
    takesListed: verb.kind === 'read',
    hovers: verb.usesPointer,
  };
  const early = await call.earlyTarget;
  const targets: Target[] = [];
  for (const [index, arg] of request.args.entries()) {
    const prefers = index === 0 ? verb.firstTargetIs : undefined;
    if (!isTarget(job, index)) targets.push({ selector: arg });
    else targets.push(early ?? (await resolveTarget(call, arg, { ...options, prefers })));
  }
  const args = targets.map(({ selector }) => selector);
  return { ...call, request: { ...request, args }, targets };
}
