/** Remembers which element each ref meant when a result last showed it to an agent. */
import { countBy } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { Wording } from '../../../shared/text/text';
import type { Outcome } from '../../command/outcome';
import type { View } from '../../snapshot/describe-page';
import type { Look } from '../../snapshot/look';
import type { TabCall } from '../call';
import { type Identity, identityOf, signatureOf } from './records';

const MAX_REFS = 20_000;
const REF = /(?:\[ref=|"ref": ?")((?:f\d+)?e\d+)/g;

export interface ShownRef extends Identity {
  url: string;
  /** No other element had its role and label in the same record. */
  isUnique: boolean;
}

interface Entry {
  shown: ShownRef;
  /**
   * The model reads an action's result only after its turn ends. Until then, the ref keeps its
   * earlier meaning.
   */
  earlier?: { shown: ShownRef; untilEndOfTurn: string };
}

type Viewer = Pick<TabCall, 'tab' | 'caller'>;

const entriesByView = new WeakMap<View, LRUCache<string, Entry>>();

function entriesOf({ tab, caller }: Viewer): LRUCache<string, Entry> {
  const view = tab.looks.viewOf(caller.agent);
  const entries =
    entriesByView.get(view) ?? new LRUCache({ maxSize: MAX_REFS, sizeCalculation: () => 1 });
  entriesByView.set(view, entries);
  return entries;
}

function turnOf({ caller }: Viewer): string {
  return caller.turn ?? caller.call;
}

export function shownRefOf(viewer: Viewer, ref: string): ShownRef | undefined {
  const { shown, earlier } = entriesOf(viewer).get(ref) ?? {};
  return earlier?.untilEndOfTurn === turnOf(viewer) ? earlier.shown : shown;
}

export function refsIn({ sections, notes, error }: Outcome): Set<string> {
  const plain = ({ parts }: Wording): string =>
    parts.map((part) => (typeof part === 'string' ? part : part.value)).join('');
  const texts = [...sections.map(({ body }) => body), ...notes, ...(error ? [error.text] : [])];
  const data = sections.map(({ json }) => JSON.stringify(json) ?? '');
  const all = [...texts.map(plain), ...data].join('\n');
  return new Set(Array.from(all.matchAll(REF), ([, ref]) => ref));
}

/** `countsAtOnce` is for reads, since a script may use their refs in the same turn. */
export function rememberRefs(
  viewer: Viewer,
  look: Look,
  isShown: (ref: string) => boolean,
  countsAtOnce: boolean,
): void {
  const nodes = look.realNodes.filter(({ ref }) => ref && isShown(ref));
  const roles = new Set(nodes.map(({ role }) => role));
  const peers = look.realNodes.filter(({ ref, role }) => ref && roles.has(role));
  const identities = new Map(peers.map((node) => [node, identityOf(node)]));
  const signatures = [...identities.values()].flatMap((each) => (each ? signatureOf(each) : []));
  const counts = countBy(signatures, (signature) => signature);
  const entries = entriesOf(viewer);
  const url = viewer.tab.page.url();
  for (const node of nodes) {
    const identity = identities.get(node);
    if (!identity) continue;
    const ref = node.ref as string;
    const known = shownRefOf(viewer, ref);
    const isReplaced = !countsAtOnce && known?.document === identity.document;
    entries.set(ref, {
      shown: { ...identity, url, isUnique: counts[signatureOf(identity)] === 1 },
      earlier: isReplaced ? { shown: known, untilEndOfTurn: turnOf(viewer) } : undefined,
    });
  }
}
