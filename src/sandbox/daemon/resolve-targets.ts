import type { TabVerb } from '../verbs/define';
import type { TabCall, Target } from '../actions/call';
import { resolveTarget } from '../actions/targets/resolve';
import type { Execution } from './execution';

function isTarget({ syntax }: Execution, argumentIndex: number): boolean {
  return /target$/i.test(syntax.args[argumentIndex] ?? '');
}

/**
 * Returns the call with its target arguments (queries, `row=` targets, points) replaced by refs.
 */
export async function resolveTargets(
  execution: Execution,
  verb: TabVerb,
  call: TabCall,
): Promise<TabCall> {
  const { request, tab } = call;
  if (verb.resolvesOwnTargets || tab.hasModal) return call;
  const options = {
    timeoutMs: Number(request.flags.timeout ?? 0),
    takesListed: verb.kind === 'read',
    isRead: verb.kind === 'read' || verb.returnsValue,
    hovers: verb.usesPointer,
    wantsField: verb.setsField,
  };

  const targets: Target[] = [];
  for (const [index, arg] of request.args.entries()) {
    targets.push(
      isTarget(execution, index) ? await resolveTarget(call, arg, options) : { selector: arg },
    );
  }
  const args = targets.map(({ selector }) => selector);
  return { ...call, request: { ...request, args }, targets };
}
