/** A snapshot with our own flags: a part of the page, its controls, or its changes. */

import { own, text } from '../../../shared/text/text';
import { blindSpotNotes } from '../../snapshot/describe-page';
import { integerFlag, stringFlag, switchFlag } from '../../command/declaration';
import { done, type Outcome, resultSection } from '../../command/outcome';
import { changeLines, removalLine } from '../../snapshot/changes';
import { diffLooks } from '../../snapshot/diff';
import { contextOf, type Item, itemsOf, outline, sizeOf, summaryOf } from '../../snapshot/items';
import type { Look } from '../../snapshot/look';
import { listing } from '../../snapshot/summary';
import { ancestorsOf, flatten, isUsable, keyOf, labelOf, type PageNode } from '../../snapshot/tree';
import { SNAPSHOT_FILE } from '../../stock/runtime/file-kinds';
import { locateTarget } from '../targets/resolve';
import type { TabCall } from '../call';

export const SNAPSHOT_FLAGS = {
  'interactive-only': switchFlag('only the controls'),
  within: stringFlag('only this element and what is inside it'),
  limit: integerFlag('at most this many elements'),
  'max-chars': integerFlag('at most this many characters'),
  diff: switchFlag('only what changed since your last snapshot'),
};

type SnapshotCall = TabCall<typeof SNAPSHOT_FLAGS>;

/** Truncates at a line break, and says how much is missing and how to get it. */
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
  const isInPart = (node: PageNode): boolean =>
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

export async function filteredSnapshot(call: SnapshotCall): Promise<Outcome> {
  const {
    tab: { looks },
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
      : await looks.lookAt(
          (await locateTarget(call, target, { takesListed: true })).locator,
          boxes,
        );
  const { listed, seen } = looks.viewOf(caller.agent);
  const look =
    part && !flags.diff
      ? part
      : await looks.look({
          scope: { kind: 'whole' },
          boxes,
          baselines: flags.diff ? listed?.baselines : undefined,
        });
  const earlier = flags.diff && listed?.document === look.document ? listed : undefined;
  if (look !== part) looks.markListed(caller.agent, look);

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
