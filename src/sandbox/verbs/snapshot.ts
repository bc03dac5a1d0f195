import { AgentError } from '../../contract/errors';
import { own, text } from '../../contract/text';
import { editorNotes } from '../browser/describe-page';
import { tooLarge } from '../browser/huge-page';
import type { Snapshot } from '../browser/snapshots';
import { integerFlag, stringFlag, switchFlag } from '../command/declaration';
import { done, resultSection, type Outcome } from '../command/outcome';
import { diffLines, diffSnapshots } from '../snapshot/diff';
import { compact, controlLine, fit, outline } from '../snapshot/lines';
import { isInteractive, parseSnapshot, subtree, type Node } from '../snapshot/tree';
import { SNAPSHOT_FILE } from '../stock/tools';
import { isRef } from '../stock/wording';
import { defineVerb, type TabCall } from './define';
import { resolveTarget } from './support/targets';

const FLAGS = {
  'interactive-only': switchFlag('only the controls'),
  within: stringFlag('only this element and what is inside it'),
  limit: integerFlag('at most this many elements'),
  'max-chars': integerFlag('at most this many characters'),
  diff: switchFlag('only what changed since your last snapshot'),
};

type SnapshotCall = TabCall<typeof FLAGS>;

/** The refs of the topmost elements that a target stands for. */
async function rootsOf(call: SnapshotCall, target: string): Promise<string[]> {
  const resolved = await resolveTarget(call, target);
  const { locator } = await call.stock.locate(resolved);
  if (isRef(resolved)) return [resolved];
  return parseSnapshot(await locator.ariaSnapshot({ mode: 'ai' })).flatMap(({ ref }) => ref ?? []);
}

function inside(nodes: Node[], roots: string[] | undefined): Node[] {
  if (!roots) return nodes;
  const rootRefs = new Set(roots);
  const kept = new Set<Node>();
  for (const node of nodes) {
    const isRoot = node.ref !== undefined && rootRefs.has(node.ref);
    if (isRoot || (node.parent && kept.has(node.parent))) kept.add(node);
  }
  return [...kept];
}

/** Cuts at whole lines, and says how much is missing and how to get it. */
function cut(lines: string[], limit = Infinity, maxChars = Infinity): string {
  const notice = (shown: number): string =>
    `(${lines.length - shown} of ${lines.length} lines left out. Raise --limit or --max-chars, or narrow with --within=<ref>.)`;
  if (lines.length <= limit && lines.join('\n').length <= maxChars) return lines.join('\n');
  const shown = fit(lines.slice(0, limit), maxChars - notice(0).length - 1);
  return [...shown, notice(shown.length)].join('\n');
}

function depthOf(node: Node | undefined): number {
  return node?.parent ? depthOf(node.parent) + 1 : 0;
}

function filteredLines(
  { request }: SnapshotCall,
  nodes: Node[],
  before: Node[] | undefined,
): string[] {
  const { depth } = request.stockFlags;
  const deepest = depthOf(nodes[0]) + Number(depth);
  const controlsOnly = request.flags['interactive-only'];
  const isWanted = (node: Node): boolean =>
    (!controlsOnly || isInteractive(node)) && (!depth || depthOf(node) <= deepest);
  const lineOf = controlsOnly ? (node: Node): string => controlLine(node, 80) : compact;
  if (!before) return outline(nodes.filter(isWanted), (node) => `- ${lineOf(node)}`);

  const diff = diffSnapshots(before, nodes);
  const marks = new Map([...diff.marks].filter(([node]) => isWanted(node)));
  const removed = controlsOnly
    ? diff.removed.flatMap((node) => subtree(node).filter(isWanted))
    : diff.removed;
  return diffLines({ marks, removed }, lineOf);
}

async function partOfHugePage(call: SnapshotCall, target: string | undefined): Promise<Snapshot> {
  if (target === undefined) throw new AgentError(tooLarge(call.tab));
  const { locator } = await call.stock.locate(await resolveTarget(call, target));
  return call.tab.snapshots.wrap(await locator.ariaSnapshot({ mode: 'ai' }));
}

async function filteredSnapshot(call: SnapshotCall): Promise<Outcome> {
  const { tab, stock, caller, request } = call;
  const { flags, stockFlags } = request;
  const { snapshots } = tab;
  const target: string | undefined = flags.within ?? request.args[0];
  const roots = target === undefined || tab.isHuge ? undefined : await rootsOf(call, target);
  const taken = await (tab.isHuge ? partOfHugePage(call, target) : snapshots.takeFresh());
  const wantsBoxes = stockFlags.boxes && !flags.diff && !tab.isHuge;
  const shown = wantsBoxes
    ? snapshots.wrap(await tab.page.ariaSnapshot({ mode: 'ai', boxes: true }))
    : taken;

  const { listed } = snapshots.viewOf(caller.agent);
  const earlier =
    flags.diff && listed?.version.document === taken.version.document ? listed : undefined;
  snapshots.markListed(caller.agent, taken);
  const notes = flags['interactive-only'] && !roots ? editorNotes(tab) : [];
  if (flags.diff && !earlier)
    notes.unshift(text`You have no earlier snapshot of this page, so this is all of it.`);

  const before = earlier && inside(earlier.shownNodes, roots);
  const lines = filteredLines(call, inside(shown.shownNodes, roots), before);
  const whenEmpty = earlier ? '(no changes)' : '(nothing matches)';
  const result = cut(lines, flags.limit, flags['max-chars']) || whenEmpty;
  if (typeof stockFlags.filename !== 'string')
    return { ...done(resultSection(own(result))), notes };
  return {
    ...done(...(await stock.saveResult(SNAPSHOT_FILE, result, stockFlags.filename))),
    notes,
  };
}

export const snapshot = defineVerb({
  name: 'snapshot',
  needsTab: true,
  kind: 'read',
  showsPage: true,
  flags: FLAGS,

  run(call) {
    const isFiltered = Object.keys(call.request.flags).some((name) => name in FLAGS);
    return isFiltered ? filteredSnapshot(call) : call.stock.run(call.request);
  },
});
