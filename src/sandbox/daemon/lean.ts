/** A result holds what is new, and nothing else. */

import type { Mask } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import { own, text } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { isCodeSection, type Outcome, type Section } from '../command/outcome';
import type { View } from '../snapshot/describe-page';

import type { Execution } from './execution';

/** Stock's users rely on its code lines, its snapshot files and its page's address in these cases. */
export function wantsStocksParts({ browser, request }: Call): boolean {
  return request.format === 'json' || browser.isAttached || browser.stock.isCodegenSet;
}

/** The address, the title and the count of console errors, less those that the agent has been told. */
function newsOfPage(section: Section, view: View, mask: Mask): Section[] {
  const all = print(section.body, { mask }).split('\n');
  const news = all.filter((line) => !view.pageLines?.includes(line));
  view.pageLines = all;
  return news.length ? [{ ...section, body: own(news.join('\n')) }] : [];
}

/** The page's lines count its errors, and `console` prints them. */
function withoutLogLink(section: Section, mask: Mask): Section[] {
  const events = print(section.body, { mask })
    .split('\n')
    .filter((line) => !line.startsWith('- New console entries: '));
  return events.length ? [{ ...section, body: own(events.join('\n')) }] : [];
}

export function leanOf({ verb, call, place }: Execution, outcome: Outcome, mask: Mask): Outcome {
  if (wantsStocksParts(call)) return outcome;
  const isShown = call.request.format === 'text' && (!call.request.flags.quiet || outcome.error);
  const view = isShown && place?.tab.looks.viewOf(call.caller.agent);
  // A visit may end where the last one did, as on a sign-in page, or with the same bad status.
  if (view && (verb.kind === 'navigate' || verb.name === 'snapshot')) view.pageLines = undefined;
  const sections = outcome.sections.flatMap((section) => {
    if (isCodeSection(section)) return [];
    if (section.title === 'Events') return withoutLogLink(section, mask);
    return section.title === 'Page' && view ? newsOfPage(section, view, mask) : [section];
  });
  // A success with nothing to show would look like a command that has not run.
  const isBlank =
    !sections.length &&
    outcome.sections.length > 0 &&
    !outcome.error &&
    call.request.format === 'text';
  return { ...outcome, sections: isBlank ? [{ body: text`Done.` }] : sections };
}
