import { messageOf } from '../../contract/errors';
import { inline, own, text, type Text } from '../../contract/text';
import { describePage } from '../browser/describe-page';
import { done, type Outcome } from '../command/outcome';
import { plainError } from '../stock/errors';
import type { StockOutcome } from '../stock/tools';
import { deadlineMs } from '../system/deadlines';
import { TIMED_OUT, within } from '../system/waiting';
import type { TabCall, TabVerb } from '../verbs/define';
import type { Job } from './job';

/** A look that fails must be told as such, before the command's own deadline passes. */
const DEADLINE_MARGIN_MS = 100;

async function lookAfterRead(
  { stock, tab, caller }: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  const { sections, wholeSnapshot } = await stock.describe(outcome.wantedSnapshot);
  if (wholeSnapshot !== undefined)
    tab.snapshots.markListed(caller.agent, tab.snapshots.remember(wholeSnapshot));
  return done(...sections);
}

async function lookAfterAction(
  verb: TabVerb,
  call: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  const { stock, tab, caller, request } = call;
  const { sections, wholeSnapshot } = await stock.describe(outcome.wantedSnapshot, {
    skipSnapshot: tab.isHuge,
  });
  const snapshot = wholeSnapshot === undefined ? undefined : tab.snapshots.remember(wholeSnapshot);
  if (outcome.error || request.format !== 'text' || tab.hasModal) return done(...sections);
  const page = await describePage(tab, {
    agent: caller.agent,
    isNewPage: verb.kind === 'navigate',
    quietWhenUnchanged: verb.returnsValue === true,
    snapshot,
  });
  return { ...page, sections: [...sections, ...page.sections] };
}

function notRead(reason: Text): Outcome {
  const note = text`The action ran, so do not repeat it. The page could not be read afterwards (${reason}). Run: playwright-cli screenshot`;
  return { ...done(), notes: [note] };
}

/** An action that ran has succeeded, whatever happens to the look at its page. */
async function tryLookAfterAction(
  job: Job,
  verb: TabVerb,
  call: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  const { tab } = call;
  const closedNote = text`Tab ${own(tab.id)} closed itself. Run: playwright-cli tab-list`;
  if (tab.closed) return { ...done(), notes: [closedNote] };
  const msLeft = (job.endsAt ?? Infinity) - Date.now() - DEADLINE_MARGIN_MS;
  try {
    const seen = await within(
      Math.min(deadlineMs('LOOK'), msLeft),
      lookAfterAction(verb, call, outcome),
    );
    return seen === TIMED_OUT ? notRead(text`it took too long`) : seen;
  } catch (error) {
    if (tab.closed) return { ...done(), notes: [closedNote] };
    const [headline] = plainError(messageOf(error)).split('\n');
    return notRead(inline(headline, { maxChars: 120, mayBeCut: true }));
  }
}

/** Adds what there is to say about the page to a verb's outcome. */
export async function observe(
  job: Job,
  verb: TabVerb,
  call: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  const seen = await (verb.kind === 'read'
    ? lookAfterRead(call, outcome)
    : tryLookAfterAction(job, verb, call, outcome));
  return {
    ...outcome,
    sections: [...outcome.sections, ...seen.sections],
    notes: [...outcome.notes, ...seen.notes],
  };
}
