import { countBy, sortBy } from 'es-toolkit';
import type { Mask } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import { quoted, text, type Wording } from '../../shared/text/text';
import type { Outcome } from '../command/outcome';
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import type { PageAnnouncement } from './look';
import type { View } from './describe-page';

const MAX_REPORTED = 20;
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
function haveSameTotal(one: PageAnnouncement, other: PageAnnouncement): boolean {
  const [numbers, otherNumbers] = [one, other].map(({ text: words }) =>
    (words.match(/\d+(,\d{3})*/g) ?? []).map((digits) => Number(digits.replaceAll(',', ''))),
  );
  return numbers.length > 1 && Math.max(...numbers) === Math.max(...otherNumbers);
}

/**
 * Drops status texts that have since been replaced: "Saving…", a counter's earlier steps, or the
 * previous page's position.
 */
function withoutProgress(announcements: PageAnnouncement[]): PageAnnouncement[] {
  const patternOf = ({ document, text: words }: PageAnnouncement): string =>
    `${document} ${words.replace(/\d+/g, '')}`;
  const counterOf = (announcement: PageAnnouncement): string =>
    `${announcement.regionId} ${patternOf(announcement)}`;
  // A pager may draw a new element for its status on each page.
  const isOldPosition = (announcement: PageAnnouncement): boolean =>
    announcements.some(
      (current) =>
        current.isStatus &&
        !current.isGone &&
        patternOf(current) === patternOf(announcement) &&
        haveSameTotal(current, announcement),
    );
  const counts = countBy(announcements, counterOf);
  const lastSteps = new Map(
    announcements.map((announcement) => [counterOf(announcement), announcement]),
  );
  return announcements.filter((announcement) => {
    if (!announcement.isGone || !announcement.isStatus || ERROR_WORDS.test(announcement.text))
      return true;
    const counter = counterOf(announcement);
    const isEarlierStep =
      counts[counter] >= MIN_COUNTER_STEPS && lastSteps.get(counter) !== announcement;
    return !isEarlierStep && !isOldPosition(announcement) && !/(…|\.\.\.)$/.test(announcement.text);
  });
}

/**
 * Returns a test for whether the result already shows an announcement. It compares only letters and
 * digits, since the result may quote or escape the text.
 */
function shownIn({ sections }: Outcome, mask: Mask): (announcement: PageAnnouncement) => boolean {
  const bodies = sections
    .filter(({ fence }) => fence !== 'js')
    .map(({ body }) => print(body, { mask }));
  const shown = lettersOf(bodies.join('\n').replace(/- removed .*/g, ''));
  return (announcement) =>
    shown.includes(lettersOf(mask(announcement.text)).slice(0, COMPARED_CHARS));
}

function wasInLastLook({ seen }: View, { document, number }: PageAnnouncement): boolean {
  const reading = seen?.readings.find((each) => each.document === document);
  return reading?.announcements.some((known) => known.number === number) ?? false;
}

function noteFor({ text: words, isGone }: PageAnnouncement): Wording {
  return isGone
    ? text`An alert came and went: ${quoted(words)}`
    : text`The page announces: ${quoted(words)}`;
}

/** Above the limit, keeps errors first and then the latest, and counts the rest. */
function notesFor(all: PageAnnouncement[]): Wording[] {
  const errorsLast = sortBy(all, [(announcement) => Number(ERROR_WORDS.test(announcement.text))]);
  const reported = new Set(errorsLast.slice(-MAX_REPORTED));
  const notes = all.filter((announcement) => reported.has(announcement)).map(noteFor);
  const more = all.length - reported.size;
  return more ? [text`At least ${more} more alerts came than are told here.`, ...notes] : notes;
}

/**
 * Notes for the live-region announcements that are new to the agent and not already in the outcome.
 */
export function announcementNotes(
  view: View,
  all: PageAnnouncement[],
  outcome: Outcome,
  mask: Mask,
): Wording[] {
  const announcements = all.filter(
    ({ document, number }) => number > (view.lastReported.get(document) ?? 0),
  );
  if (!announcements.length) return [];
  if (view.lastReported.size > MAX_DOCUMENTS) view.lastReported.clear();
  for (const { document, number } of all) view.lastReported.set(document, number);

  const current = withoutProgress(announcements);
  for (const announcement of current) {
    if (!announcement.isGone && !wasInLastLook(view, announcement))
      view.reportedInNotes.add(mask(announcement.text));
  }
  const isShown = shownIn(outcome, mask);
  // Report a vanished alert even if the result has its text: "Failed" may also be a list's cell.
  const unreported = current.filter(
    (announcement) => (announcement.isGone && !outcome.error) || !isShown(announcement),
  );
  const distinct = new Map(unreported.map((announcement) => [announcement.text, announcement]));
  return notesFor([...distinct.values()]);
}
