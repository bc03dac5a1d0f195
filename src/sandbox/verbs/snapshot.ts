import { AgentError } from '../../contract/errors';
import type { TabCall } from '../daemon/call';
import { Snapshot } from '../daemon/tab';
import { diffLines, diffSnapshots } from '../snapshot/diff';
import { compact, fit, outline, controlLine } from '../snapshot/lines';
import { isInteractive, parseSnapshot, subtree, type Node } from '../snapshot/tree';
import { editorNotes } from './editors';
import { tooLarge } from './huge-page';
import { stock } from './stock';
import { isRef, resolveTarget } from './targets';

/** The refs of the topmost elements that a target stands for. */
async function rootsOf(call: TabCall, target: string): Promise<(string | undefined)[]> {
  const resolved = await resolveTarget(call, target);
  const { locator } = await call.step.locate(resolved);
  if (isRef(resolved)) return [resolved];
  return parseSnapshot(await locator.ariaSnapshot({ mode: 'ai' })).map(({ ref }) => ref);
}

function inside(nodes: Node[], refs: (string | undefined)[] | undefined): Node[] {
  if (!refs) return nodes;
  const wanted = new Set(refs);
  const kept = new Set<Node | undefined>();
  return nodes.filter(
    (node) =>
      ((node.ref && wanted.has(node.ref)) || (node.parent && kept.has(node.parent))) &&
      kept.add(node),
  );
}

/** Cuts at whole lines, and says how much is missing and how to get it. */
function cut(lines: string[], limit = Infinity, maxChars = Infinity): string {
  const notice = (shown: number): string =>
    `(${lines.length - shown} of ${lines.length} lines left out. Raise --limit or --max-chars, or narrow with --within=<ref>.)`;
  if (lines.length <= limit && lines.join('\n').length <= maxChars) return lines.join('\n');
  const shown = fit(lines.slice(0, limit), maxChars - notice(0).length - 1);
  return [...shown, notice(shown.length)].join('\n');
}

function filtered(
  { command: { own, flags } }: TabCall,
  nodes: Node[],
  before: Node[] | undefined,
): string[] {
  const depthOf = (node: Node): number => (node.parent ? depthOf(node.parent) + 1 : 0);
  const deepest = flags.depth ? depthOf(nodes[0] ?? {}) + Number(flags.depth) : Infinity;
  const controlsOnly = own['interactive-only'] === true;
  const wanted = (node: Node): boolean =>
    (!controlsOnly || isInteractive(node)) && (deepest === Infinity || depthOf(node) <= deepest);
  const lineOf = controlsOnly ? (node: Node): string => controlLine(node, 80) : compact;
  if (!before) return outline(nodes.filter(wanted), (node) => `- ${lineOf(node)}`);
  const { marks, removed } = diffSnapshots(before, nodes);
  return diffLines(
    {
      marks: new Map([...marks].filter(([node]) => wanted(node))),
      removed: removed.flatMap((node) => (controlsOnly ? subtree(node).filter(wanted) : [node])),
    },
    lineOf,
  );
}

async function partOfHugePage(call: TabCall, target: unknown): Promise<Snapshot> {
  if (target === undefined) throw new AgentError(tooLarge(call.tab));
  const { locator } = await call.step.locate(await resolveTarget(call, String(target)));
  return new Snapshot(
    await locator.ariaSnapshot({ mode: 'ai' }),
    call.tab.watch.latest?.document,
    undefined,
  );
}

export async function snapshot(call: TabCall): Promise<void> {
  const {
    tab,
    step,
    caller,
    command: { own, args, flags },
  } = call;
  const view = tab.viewOf(caller.agent);
  if (!Object.keys(own).some((flag) => flag !== 'tab')) {
    // Stock takes the snapshot after this returns.
    if (!args.length && !flags.depth)
      tab.onNextSnapshot = (taken: Snapshot) => Object.assign(view, { seen: taken, listed: taken });
    return stock(call);
  }

  const target = own.within ?? args[0];
  const roots =
    target === undefined || tab.isHuge ? undefined : await rootsOf(call, String(target));
  const taken = tab.isHuge ? await partOfHugePage(call, target) : await tab.freshSnapshot();
  const current =
    flags.boxes && !own.diff && !tab.isHuge
      ? parseSnapshot(await tab.page.ariaSnapshot({ mode: 'ai', boxes: true }))
      : taken.nodes;
  const earlier = own.diff && view.listed?.document === taken.document ? view.listed : undefined;
  if (own.diff && !earlier)
    call.notes.push('You have no earlier snapshot of this page, so this is all of it.');
  if (own['interactive-only'] && !roots) call.notes.push(...editorNotes(tab));
  const lines = filtered(call, inside(current, roots), earlier && inside(earlier.nodes, roots));
  Object.assign(view, { seen: taken, listed: taken });
  const text =
    cut(lines, own.limit as number | undefined, own['max-chars'] as number | undefined) ||
    (earlier ? '(no changes)' : '(nothing matches)');
  await step.deliver('Snapshot', text, flags.filename as string | undefined);
}
