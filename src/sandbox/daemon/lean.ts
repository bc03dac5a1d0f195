/** Removes from a result what the agent has already been told. */

import type { Mask } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import { own, text } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { isCodeSection, type Outcome, type Section } from '../command/outcome';
import type { View } from '../snapshot/describe-page';

import type { Execution } from './execution';

/**
 * Whether to keep stock's code lines, snapshot files and page URL, which users rely on in these
 * modes.
 */
export function wantsStockOutput({ browser, request }: Call): boolean {
  return request.format === 'json' || browser.isAttached || browser.stock.isCodegenSet;
}

/** The `Page` section (URL, title, console error count) without the lines that have not changed. */
function changedPageLines(section: Section, view: View, mask: Mask): Section[] {
  const all = print(section.body, { mask }).split('\n');
  const changed = all.filter((line) => !view.pageLines?.includes(line));
  view.pageLines = all;
  return changed.length ? [{ ...section, body: own(changed.join('\n')) }] : [];
}

/**
 * Drops the link to the console log: the `Page` section counts errors, and `console` prints them.
 */
function withoutLogLink(section: Section, mask: Mask): Section[] {
  const events = print(section.body, { mask })
    .split('\n')
    .filter((line) => !line.startsWith('- New console entries: '));
  return events.length ? [{ ...section, body: own(events.join('\n')) }] : [];
}

export function withoutRepeats(
  { verb, call, place }: Execution,
  outcome: Outcome,
  mask: Mask,
): Outcome {
  if (wantsStockOutput(call)) return outcome;
  const isShown = call.request.format === 'text' && (!call.request.flags.quiet || outcome.error);
  const view = isShown && place?.tab.looks.viewOf(call.caller.agent);
  // Repeat the lines after a navigation: it may end on the same sign-in page or error status.
  if (view && (verb.kind === 'navigate' || verb.name === 'snapshot')) view.pageLines = undefined;
  const sections = outcome.sections.flatMap((section) => {
    if (isCodeSection(section)) return [];
    if (section.title === 'Events') return withoutLogLink(section, mask);
    return section.title === 'Page' && view ? changedPageLines(section, view, mask) : [section];
  });
  // A success with nothing to show would look like a command that has not run.
  const isBlank =
    !sections.length &&
    outcome.sections.length > 0 &&
    !outcome.error &&
    call.request.format === 'text';
  return { ...outcome, sections: isBlank ? [{ body: text`Done.` }] : sections };
}
