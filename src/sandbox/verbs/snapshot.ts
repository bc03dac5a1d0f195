import { own, text } from '../../contract/text';
import { blindSpotNotes } from '../browser/describe-page';
import { integerFlag, stringFlag, switchFlag } from '../command/declaration';
import { done, resultSection, type Outcome } from '../command/outcome';
import { changeLines, removalLine } from '../model/changes';
import { diffLooks } from '../model/diff';
import { contextOf, itemsOf, outline, sizeOf, summaryOf, type Item } from '../model/items';
import type { Look } from '../model/look';
import { listing } from '../model/summary';
import { ancestorsOf, flatten, isUsable, keyOf, labelOf, type Node } from '../model/tree';
import { SNAPSHOT_FILE } from '../stock/file-kinds';
import { defineVerb, type TabCall } from './define';
import { locateTarget } from './support/targets';

const FLAGS = {
  'interactive-only': switchFlag('only the controls'),
  within: stringFlag('only this element and what is inside it'),
  limit: integerFlag('at most this many elements'),
  'max-chars': integerFlag('at most this many characters'),
  diff: switchFlag('only what changed since your last snapshot'),
};

type SnapshotCall = TabCall<typeof FLAGS>;

/** Cuts at whole lines, and says how much is missing and how to get it. */
function cut(lines: string[], limit = Infinity, maxChars = Infinity): string {
  const notice = (shown: number): string =>
    `(${lines.length - shown} of ${lines.length} lines left out. Raise --limit or --max-chars, or narrow with --within=<ref>.)`;
  if (lines.length <= limit && sizeOf(lines) <= maxChars + 1) return lines.join('\n');
  const shown: string[] = [];
  let room = maxChars - notice(0).length;
  for (const line of lines.slice(0, limit)) {
    room -= line.length + 1;
    if (room < 0) break;
    shown.push(line);
  }
  return [...shown, notice(shown.length)].join('\n');
}

function controlLines(items: Item[]): string[] {
  return outline(items, ({ node }) => [
    `- ${summaryOf(node, 80)}${labelOf(node) ? '' : contextOf(node)}`,
  ]);
}

function wholeLines({ request }: SnapshotCall, look: Look): string[] {
  const { depth } = request.stockFlags;
  const isShallow = ({ node }: Item): boolean =>
    !depth || ancestorsOf(node).length <= Number(depth);
  const items = itemsOf(look.shownNodes).filter(isShallow);
  return request.flags['interactive-only']
    ? controlLines(items.filter(({ node }) => isUsable(node)))
    : listing(items);
}

function differenceLines(
  { request }: SnapshotCall,
  before: Look,
  after: Look,
  part: Look | undefined,
): string[] {
  const partKeys = part && new Set(part.realNodes.filter(({ id }) => id).map(keyOf));
  const isInPart = (node: Node): boolean =>
    !partKeys || [node, ...ancestorsOf(node)].some((each) => partKeys.has(keyOf(each)));
  const controlsOnly = request.flags['interactive-only'];
  const isWanted = ({ node }: Item): boolean => isInPart(node) && (!controlsOnly || isUsable(node));
  const diff = diffLooks(before, after);
  const changes = new Map([...diff.changes].filter(([item]) => isWanted(item)));
  const removed = controlsOnly
    ? diff.removed.flatMap(({ node }) => itemsOf(flatten([node])))
    : diff.removed;
  return [...changeLines({ ...diff, changes }), ...removed.filter(isWanted).map(removalLine)];
}

async function filteredSnapshot(call: SnapshotCall): Promise<Outcome> {
  const {
    tab: { sight },
    stock,
    caller,
    request,
  } = call;
  const { flags, stockFlags } = request;
  const target: string | undefined = flags.within ?? request.args[0];
  const boxes = stockFlags.boxes === true;
  const part =
    target === undefined
      ? undefined
      : await sight.lookAt(
          (await locateTarget(call, target, { takesListed: true })).locator,
          boxes,
        );
  const { listed, seen } = sight.viewOf(caller.agent);
  const look =
    part && !flags.diff
      ? part
      : await sight.look({
          scope: { kind: 'whole' },
          boxes,
          baselines: flags.diff ? listed?.baselines : undefined,
        });
  const earlier = flags.diff && listed?.document === look.document ? listed : undefined;
  if (look !== part) sight.markListed(caller.agent, look);

  const notes = blindSpotNotes((part ?? look).realNodes, seen);
  if (flags.diff && !earlier)
    notes.unshift(text`You have no earlier snapshot of this page, so this is all of it.`);
  const lines = earlier
    ? differenceLines(call, earlier, look, part)
    : wholeLines(call, part ?? look);
  const result =
    cut(lines, flags.limit, flags['max-chars']) || (earlier ? '(no changes)' : '(nothing matches)');
  const { filename } = stockFlags;
  const sections =
    typeof filename === 'string'
      ? await stock.saveResult(SNAPSHOT_FILE, result, filename)
      : [resultSection(own(result))];
  return { ...done(...sections), notes };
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
