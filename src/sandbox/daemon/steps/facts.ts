/** Describes a step for the live view: what it acted on and what changed, in the page's own words. */
import { basename } from 'node:path';
import { attempt, uniq, uniqBy } from 'es-toolkit';
import type { ShownStep, StepChange, StepPart } from '../../../shared/protocol/steps';
import type { Mask } from '../../../shared/secrets/mask';
import { clip } from '../../../shared/text/print';
import type { Touched } from '../../actions/call';
import { originOf, withoutQuery } from '../../command/urls';
import { PASSWORD_MASK } from '../../in-page/protocol/reading';
import { fold } from '../../in-page/protocol/words';
import type { Effect } from '../../session/steps';
import type { Item } from '../../snapshot/items';
import { messageBetween } from '../../snapshot/lasting';
import type { Look } from '../../snapshot/look';
import { parseQuery } from '../../snapshot/query';
import { isListRow, isTableRow } from '../../snapshot/row-text';
import { diffByRows } from '../../snapshot/shared-diff';
import {
  ancestorsOf,
  isNativeOption,
  keyOf,
  labelOf,
  type PageNode,
  seenTextOf,
  toggleAmong,
} from '../../snapshot/tree';
import type { Execution } from '../execution';

const MAX_LABEL_CHARS = 80;
const MAX_TEXT_CHARS = 200;
const MAX_CHANGES = 8;
const MAX_LISTED = 3;
const SECRET_TAG = /<secret>.*?<\/secret>/g;
/** The verbs whose first argument is worth showing to a person. */
const PLAIN_ARGUMENT = /^(open|goto|tab-new|type|press|keydown|keyup)$/;

type StepFacts = Omit<ShownStep, 'number' | 'at' | 'verb' | 'outcome' | 'problem'>;

/** Masks and shortens a page's words. */
type Safe = (words: string, maxChars?: number) => string;

function nodeOf(element: Touched, look: Look | undefined): PageNode | undefined {
  return look?.shownNodes.find(
    ({ document, id }) => id === element.id && document === element.document,
  );
}

/** An icon has only its tooltip or its hint. */
function nameOf(node: PageNode | undefined): string {
  return node ? labelOf(node) || (node.hint ?? '') : '';
}

function isRow(node: PageNode): boolean {
  return isTableRow(node) || isListRow(node);
}

function wordsIn(node: PageNode): string {
  if (!isRow(node)) return fold(seenTextOf(node));
  const cells = node.children.map((cell) => fold(seenTextOf(cell)));
  return cells.filter(Boolean).join(' · ');
}

/** A target that was not found has no name, unless the agent gave one or has seen it earlier. */
function missingPart(target: string, look: Look | undefined, safe: Safe): StepPart {
  const node = look?.shownNodes.find(({ ref }) => ref === target);
  const [, query] = attempt(() => parseQuery(target));
  return {
    label: safe(nameOf(node) || (query?.name ?? ''), MAX_LABEL_CHARS),
    role: node?.role ?? query?.role,
  };
}

function partsOf(execution: Execution, hasFailed: boolean, safe: Safe): StepPart[] {
  const { verb, syntax, call, touched, place } = execution;
  const elements = uniqBy(touched, ({ argument }) => argument).map((element) => {
    const { name, role, field } = element;
    return {
      label: safe(name || nameOf(nodeOf(element, place?.seen)), MAX_LABEL_CHARS),
      role,
      value: field && (field.isSecret || field.isPassword ? PASSWORD_MASK : safe(field.value)),
    };
  });
  const { args } = call.request;
  if (elements.length || !args.length) return elements;
  if (/target$/i.test(syntax.args[0] ?? '')) return [missingPart(args[0], place?.seen, safe)];
  if (verb.name === 'upload') return args.map((path) => ({ label: safe(basename(path)) }));
  // The text of a failed `type` may be a password that we have not recognised.
  const mayBePassword = hasFailed && verb.name === 'type';
  return PLAIN_ARGUMENT.test(verb.name) && !mayBePassword ? [{ label: safe(args[0]) }] : [];
}

function rowAround({ touched: [element], place }: Execution): string {
  const node = element && nodeOf(element, place?.seen);
  const row = node && ancestorsOf(node).find(isRow);
  return row ? wordsIn(row) : '';
}

function changeOf(kind: StepChange['kind'], { node, isWhole }: Item, safe: Safe): StepChange[] {
  if (node.unseen || isNativeOption(node)) return [];
  const isToggle = toggleAmong([node]) !== undefined;
  if (isToggle || node.value !== undefined)
    return [
      {
        kind,
        label: safe(nameOf(node), MAX_LABEL_CHARS),
        value: isToggle ? undefined : safe(node.value ?? ''),
        isChecked: isToggle ? Boolean(node.checked) : undefined,
        error: node.error && safe(node.error),
      },
    ];
  // The content of a new container is listed as separate items.
  const words = isWhole || kind === 'removed' ? wordsIn(node) : '';
  const value = words || node.name;
  return value ? [{ kind, value: safe(value) }] : [];
}

function changesBetween(
  before: Look,
  after: Look,
  { touched }: Execution,
  safe: Safe,
): Pick<StepFacts, 'changes' | 'moreChanges'> {
  const diff = diffByRows(before, after);
  const setFields = touched.flatMap(({ document, field }) =>
    field ? keyOf({ document, id: field.id }) : [],
  );
  // The step itself names the fields that it set, and a row's words include its controls.
  const isWorthListing = ({ node, parent }: Item): boolean =>
    node.error !== undefined ||
    !(setFields.includes(keyOf(node)) || (parent?.isWhole && diff.changes.has(parent)));
  const items: [StepChange['kind'], Item][] = [];
  for (const [item, { mark }] of diff.changes)
    if (isWorthListing(item)) items.push([mark === '+' ? 'added' : 'changed', item]);
  for (const item of diff.removed) items.push(['removed', item]);

  const changes: StepChange[] = [];
  for (const [index, [kind, item]] of items.entries()) {
    if (changes.length === MAX_CHANGES) return { changes, moreChanges: items.length - index };
    changes.push(...changeOf(kind, item, safe));
  }
  return { changes };
}

/** Includes alerts that disappeared before the look, and so are not in its tree. */
function newAnnouncements(before: Look | undefined, after: Look): string[] {
  const known = new Set(before?.announcements.map((each) => `${each.document} ${each.number}`));
  return after.announcements
    .filter((each) => !known.has(`${each.document} ${each.number}`))
    .map(({ text }) => text);
}

function effectsOf(execution: Execution, effect: Effect, safe: Safe): Partial<StepFacts> {
  const { place, call, verb } = execution;
  if (!place || place.tab.closed) return {};
  const { tab, seen: before } = place;
  const { seen } = tab.looks.viewOf(call.caller.agent);
  const after = seen === before ? undefined : seen;
  const plain =
    after && effect.writes.length === 0 && verb.needsTab && verb.expectsEffect?.(call.request)
      ? messageBetween(before, after, { mayBePlain: true })
      : undefined;
  const said = [
    ...(after ? newAnnouncements(before, after) : []),
    ...(effect.message?.split('\n') ?? [plain]),
  ];
  const messages = uniq(said.flatMap((words) => (words ? safe(words) : []))).slice(-MAX_LISTED);

  const title = safe(tab.watch.latest?.title ?? '');
  if (!after) return { messages, page: tab.url === place.url ? title : undefined };
  if (verb.kind === 'navigate' || before?.document !== after.document)
    return { messages, opened: title || safe(withoutQuery(tab.url)) };
  const { changes, moreChanges } = changesBetween(before, after, execution, safe);
  const otherChanges = changes?.filter(
    ({ label, value = '' }) => label || !messages.includes(value),
  );
  return { messages, page: title, changes: otherChanges, moreChanges };
}

export function stepFactsOf(
  execution: Execution,
  { hasFailed, effect }: { hasFailed: boolean; effect: Effect },
  mask: Mask,
): StepFacts {
  const { call, place, sent, verb } = execution;
  const safe: Safe = (words, maxChars = MAX_TEXT_CHARS) => {
    const masked = call.browser.typed.hidePasswords(mask(words));
    return clip(masked.replace(SECRET_TAG, PASSWORD_MASK), maxChars);
  };
  const site = place && verb.kind === 'act' ? originOf(place.url) : undefined;
  return {
    parts: partsOf(execution, hasFailed, safe),
    site: site && safe(site),
    around: safe(rowAround(execution)) || undefined,
    requests: sent?.writes
      .slice(0, MAX_LISTED)
      .map(({ method, url }) => safe(`${method} ${withoutQuery(url)}`)),
    ...effectsOf(execution, effect, safe),
  };
}
