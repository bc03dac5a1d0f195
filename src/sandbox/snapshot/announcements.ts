import type { Mask } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import { quoted, text, type Wording } from '../../shared/text/text';
import type { Outcome } from '../command/outcome';
import type { Heard } from './look';
import type { View } from './describe-page';

const MAX_TOLD = 4;
const MAX_DOCUMENTS = 20;
const COMPARED_CHARS = 60;

function lettersOf(words: string): string {
  return words.replace(/\\n|[^\p{L}\p{N}]/gu, '');
}

/** A counter or a "Saving…" that the same region has since replaced is no news. */
function isSuperseded(heard: Heard, later: Heard[]): boolean {
  const withoutNumbers = (words: string): string => words.replace(/\d+/g, '');
  const isProgress = /(…|\.\.\.)$/.test(heard.text);
  return (
    heard.isGone &&
    (isProgress ||
      later.some(
        ({ regionId, text: words }) =>
          regionId === heard.regionId && withoutNumbers(words) === withoutNumbers(heard.text),
      ))
  );
}

/** Whether a result shows these words already. Only letters and digits count, since it may quote them. */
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

/** Notes for what live regions have said since the agent was last told, unless the outcome shows it. */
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

  const current = news.filter((heard, index) => !isSuperseded(heard, news.slice(index + 1)));
  for (const heard of current) {
    if (!heard.isGone && !wasInLastLook(view, heard)) view.toldInNotes.add(mask(heard.text));
  }
  const isShown = shownIn(outcome, mask);
  const untold = current.filter((heard) => !isShown(heard));
  const distinct = new Map(untold.map((heard) => [heard.text, heard]));
  return [...distinct.values()].slice(-MAX_TOLD).map(noteFor);
}
