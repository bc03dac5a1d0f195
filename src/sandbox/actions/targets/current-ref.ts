/**
 * Checks that a ref still means what the agent saw. It follows a re-render, and refuses a row that
 * now shows another record.
 */
import { AgentError } from '../../../shared/text/errors';
import { own, quoted, text, word } from '../../../shared/text/text';
import { describeMatches } from '../../snapshot/matches';
import { partText } from '../../snapshot/query';
import type { PageNode } from '../../snapshot/tree';
import type { TabCall } from '../call';
import { identityOf, elementsMatching, type RecordFacts, showsRecord } from './records';
import { type ShownRef, shownRefOf } from './shown-refs';

/** The records in which the agent has set a field since it saw them. */
const editedRecords = new WeakSet<RecordFacts>();

export interface RefUse {
  /** The element is only read, so its record is allowed to have changed. */
  isRead?: boolean;
  isEdit?: boolean;
}

/** The one element that now matches `shown`, with its masked copy. */
async function findAgain(
  { tab }: TabCall,
  shown: ShownRef,
): Promise<{ node: PageNode; masked: PageNode } | undefined> {
  if (!shown.isUnique || shown.url !== tab.page.url()) return undefined;
  const look = await tab.looks.look({ scope: { kind: 'whole' } });
  const [node, ...others] = elementsMatching(shown, look.realNodes);
  if (!node || others.length) return undefined;
  const isInSamePlace = identityOf(node)?.surroundings === shown.surroundings;
  return isInSamePlace ? { node, masked: look.shownFor([node])[0] } : undefined;
}

async function otherRecordError(
  call: TabCall,
  ref: string,
  shown: ShownRef,
  { words }: RecordFacts,
): Promise<AgentError> {
  const was = quoted(words.join(' '), { maxChars: 60 });
  const moved = await findAgain(call, shown);
  return new AgentError(
    text`Ref ${own(ref)} was in the row of ${was} when you saw it, and its row now shows something else. It was not used.`,
    moved
      ? text`That row now has:\n${own(describeMatches([moved.masked]).join('\n'))}`
      : text`Find the row again: playwright-cli query ${word(partText('row', words[0] ?? ''))}, or playwright-cli snapshot`,
  );
}

async function isStillInRecord(
  { tab }: TabCall,
  ref: string,
  record: RecordFacts,
): Promise<boolean> {
  if (record.isEditable && editedRecords.has(record)) return true;
  const { realNodes } = await tab.looks.lookAtElement(record);
  const roots = realNodes.filter(({ parent }) => !parent);
  const row = { role: 'generic', document: record.document, children: roots };
  return realNodes.some((node) => node.ref === ref) && showsRecord(row, record);
}

/** The current ref for the element that the agent saw. An unknown ref is returned unchanged. */
export async function currentRef(call: TabCall, ref: string, use: RefUse): Promise<string> {
  const { looks } = call.tab;
  const shown = shownRefOf(call, ref);
  if (!shown) return ref;
  const [element] = await looks.inspector.call(looks.frameOf(shown), 'find', `aria-ref=${ref}`);
  if (!element) return (await findAgain(call, shown))?.node.ref ?? ref;

  const { record } = shown;
  if (!record || use.isRead || element.document !== shown.document) return ref;
  if (!(await isStillInRecord(call, ref, record)))
    throw await otherRecordError(call, ref, shown, record);
  if (use.isEdit) editedRecords.add(record);
  return ref;
}
