import { countBy, sortBy } from 'es-toolkit';
import type { Mask } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import { quoted, text, type Wording } from '../../shared/text/text';
import type { Outcome } from '../command/outcome';
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import type { Heard } from './look';
import type { View } from './describe-page';

const MAX_TOLD = 20;
const MIN_COUNTER_STEPS = 4;
const MAX_DOCUMENTS = 20;
/** Only the start of a text is compared, since a result may truncate it. */
const COMPARED_CHARS = 150;

function lettersOf(words: string): string {
  return words.replace(/\\n|[^\p{L}\p{N}]/gu, '');
}

/**
 * Whether two pager texts, such as "1 to 20 of 137" and "21 to 40 of 137", have the same largest
 * number.
 */
function haveSameTotal(one: Heard, other: Heard): boolean {
  const [numbers, otherNumbers] = [one, other].map(({ text: words }) =>
    (words.match(/\d+(,\d{3})*/g) ?? []).map((digits) => Number(digits.replaceAll(',', ''))),
  );
  return numbers.length > 1 && Math.max(...numbers) === Math.max(...otherNumbers);
}

/**
 * Drops status texts that have since been replaced: "Saving…", a counter's earlier steps, or the
 * previous page's position.
 */
function withoutProgress(news: Heard[]): Heard[] {
  const patternOf = ({ document, text: words }: Heard): string =>
    `${document} ${words.replace(/\d+/g, '')}`;
  const counterOf = (heard: Heard): string => `${heard.regionId} ${patternOf(heard)}`;
  // A pager may draw a new element for its status on each page.
  const isOldPosition = (heard: Heard): boolean =>
    news.some(
      (current) =>
        current.isStatus &&
        !current.isGone &&
        patternOf(current) === patternOf(heard) &&
        haveSameTotal(current, heard),
    );
  const counts = countBy(news, counterOf);
  const lastSteps = new Map(news.map((heard) => [counterOf(heard), heard]));
  return news.filter((heard) => {
    if (!heard.isGone || !heard.isStatus || ERROR_WORDS.test(heard.text)) return true;
    const counter = counterOf(heard);
    const isEarlierStep = counts[counter] >= MIN_COUNTER_STEPS && lastSteps.get(counter) !== heard;
    return !isEarlierStep && !isOldPosition(heard) && !/(…|\.\.\.)$/.test(heard.text);
  });
}

/**
 * Returns a test for whether the result already shows an announcement. It compares only letters and
 * digits, since the result may quote or escape the text.
 */
function shownIn({ sections }: Outcome, mask: Mask): (heard: Heard) => boolean {
  const bodies = sections
    .filter(({ fence }) => fence !== 'js')
    .map(({ body }) => print(body, { mask }));
  const shown = lettersOf(bodies.join('\n').replace(/- removed .*/g, ''));
  return (heard) => shown.includes(lettersOf(mask(heard.text)).slice(0, COMPARED_CHARS));
}

function wasInLastLook({ seen }: View, { document, number }: Heard): boolean {
  const reading = seen?.readings.find((each) => each.document === document);
  return reading?.announcements.some((known) => known.number === number) ?? false;
}

function noteFor({ text: words, isGone }: Heard): Wording {
  return isGone
    ? text`An alert came and went: ${quoted(words)}`
    : text`The page announces: ${quoted(words)}`;
}

/** Above the limit, keeps errors first and then the latest, and counts the rest. */
function notesFor(all: Heard[]): Wording[] {
  const errorsLast = sortBy(all, [(heard) => Number(ERROR_WORDS.test(heard.text))]);
  const told = new Set(errorsLast.slice(-MAX_TOLD));
  const notes = all.filter((heard) => told.has(heard)).map(noteFor);
  const more = all.length - told.size;
  return more ? [text`At least ${more} more alerts came than are told here.`, ...notes] : notes;
}

/**
 * Notes for the live-region announcements that are new to the agent and not already in the outcome.
 */
export function announcementNotes(
  view: View,
  all: Heard[],
  outcome: Outcome,
  mask: Mask,
): Wording[] {
  const news = all.filter(({ document, number }) => number > (view.heardUpTo.get(document) ?? 0));
  if (!news.length) return [];
  if (view.heardUpTo.size > MAX_DOCUMENTS) view.heardUpTo.clear();
  for (const { document, number } of all) view.heardUpTo.set(document, number);

  const current = withoutProgress(news);
  for (const heard of current) {
    if (!heard.isGone && !wasInLastLook(view, heard)) view.toldInNotes.add(mask(heard.text));
  }
  const isShown = shownIn(outcome, mask);
  // Report a vanished alert even if the result has its text: "Failed" may also be a list's cell.
  const untold = current.filter((heard) => (heard.isGone && !outcome.error) || !isShown(heard));
  const distinct = new Map(untold.map((heard) => [heard.text, heard]));
  return notesFor([...distinct.values()]);
}
