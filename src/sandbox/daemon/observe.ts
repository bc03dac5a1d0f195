import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../../shared/text/errors';
import { inline, own, text, type Wording } from '../../shared/text/text';
import type { ActionOutcome, TabCall } from '../actions/call';
import { lossOf } from '../browser/loss';
import { done, type Outcome } from '../command/outcome';
import { announcementNotes } from '../snapshot/announcements';
import { blindSpotNotes, describePage } from '../snapshot/describe-page';
import type { Look } from '../snapshot/look';
import { snapshotJson, snapshotYaml } from '../snapshot/snapshot';
import { keyOf } from '../snapshot/tree';
import { plainError } from '../stock/runtime/errors';
import type { StockOutcome, TakeSnapshot } from '../stock/runtime/tools';
import { deadlineMs } from '../system/deadlines';
import { isOwnFault, logFault } from '../system/faults';
import { TIMED_OUT, within } from '../system/waiting';
import type { TabVerb } from '../verbs/define';
import type { Execution } from './execution';
import { wantsStockOutput } from './lean';

/**
 * A slow look times out just before the command does, so that it is reported as a failed look and
 * not as a failed action.
 */
const DEADLINE_MARGIN_MS = 100;

async function lookAfterRead(
  { stock, tab, caller }: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  const { looks } = tab;
  let notes: Wording[] = [];
  const takeSnapshot: TakeSnapshot = async ({ root, depth, boxes, format }) => {
    const look = await (root
      ? looks.lookAt(root, boxes)
      : looks.look({ scope: { kind: 'whole' }, boxes }));
    notes = blindSpotNotes(look.realNodes, looks.viewOf(caller.agent).seen);
    if (!root && !depth) looks.markListed(caller.agent, look);
    return (format === 'json' ? snapshotJson : snapshotYaml)(look.inParts.shownNodes, {
      depth: depth || undefined,
    });
  };
  const sections = await stock.describe(outcome.wantedSnapshot, takeSnapshot);
  return { ...done(...sections), notes };
}

/**
 * A key that identifies an action: its verb with its targets' names, or else with its arguments.
 */
function actionKeyOf(verb: TabVerb, { touched, request }: TabCall): string | undefined {
  if (verb.kind === 'navigate') return undefined;
  const targets = touched.map(({ role, name }) => `${role} ${name}`);
  return JSON.stringify([verb.name, ...(targets.length ? targets : request.args)]);
}

async function lookAfterAction(
  verb: TabVerb,
  call: TabCall,
  outcome: ActionOutcome,
): Promise<Outcome> {
  const { stock, tab, request, caller } = call;
  const isNewPage = verb.kind === 'navigate';
  let looking: Promise<Look> | undefined;
  const look = (): Promise<Look> => (looking ??= tab.looks.lookForNews(caller.agent, isNewPage));
  // Start reading the page now, in parallel with stock's own description of it.
  if (request.format === 'text' && !tab.hasModal) look().catch(() => undefined);
  await nextTurn();
  const sections = await (wantsStockOutput(call)
    ? stock.describe(outcome.wantedSnapshot, async () =>
        snapshotYaml((await look()).inParts.shownNodes),
      )
    : stock.describeWithoutFile(outcome.wantedSnapshot));
  if (request.format !== 'text' || tab.hasModal) return done(...sections);
  const page = describePage(tab.looks.viewOf(caller.agent), await look(), {
    isNewPage,
    quietWhenUnchanged: verb.returnsValue === true || outcome.error !== undefined,
    showsView: outcome.hasScrolled,
    action: actionKeyOf(verb, call),
    setFields: call.touched.flatMap(({ document, field }) =>
      field ? keyOf({ document, id: field.id }) : [],
    ),
    listsSetFields: verb.name === 'fill-form' && !outcome.error,
  });
  return { ...page, sections: [...sections, ...page.sections] };
}

function withNote(note: Wording): Outcome {
  return { ...done(), notes: [note] };
}

function notRead(reason: Wording): Outcome {
  return withNote(
    text`The action ran, so do not repeat it. The page could not be read afterwards (${reason}). Run: playwright-cli screenshot`,
  );
}

/** Throws if the tab closed because the browser died, since the action's effect is then unknown. */
async function tabClosed({ browser, tab }: TabCall): Promise<Outcome> {
  const loss = await lossOf(browser, tab, 'tab closed');
  if (loss) throw loss;
  return withNote(text`Tab ${own(tab.id)} closed itself. Run: playwright-cli tab-list`);
}

/** If the page cannot be read, returns a note instead of an error, because the action did run. */
async function tryLookAfterAction(
  execution: Execution,
  verb: TabVerb,
  call: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  if (call.tab.closed) return tabClosed(call);
  const msLeft = (execution.endsAt ?? Infinity) - Date.now() - DEADLINE_MARGIN_MS;
  try {
    const seen = await within(
      Math.min(deadlineMs('LOOK'), msLeft),
      lookAfterAction(verb, call, outcome),
    );
    return seen === TIMED_OUT ? notRead(text`it took too long`) : seen;
  } catch (error) {
    const loss = await lossOf(call.browser, call.tab, error as Error);
    if (loss) throw loss;
    if (call.tab.closed) return tabClosed(call);
    if (isOwnFault(error)) logFault('reading the page', error);
    const [headline] = plainError(messageOf(error)).split('\n');
    return notRead(inline(headline, { maxChars: 120, mayBeCut: true }));
  }
}

/** For `--quiet`. The page is not read, so the next result includes this step's changes too. */
async function quietly(call: TabCall, outcome: Outcome): Promise<Outcome> {
  const { tab } = call;
  const modalNotes = tab.state.modals.map(({ description }) => text`${description} is open.`);
  const closedNotes = tab.closed ? (await tabClosed(call)).notes : [];
  return { ...outcome, notes: [...outcome.notes, ...modalNotes, ...closedNotes] };
}

async function alertNotes(
  { tab, caller, browser }: TabCall,
  shown: Outcome,
  earlier: Look | undefined,
): Promise<Wording[]> {
  if (tab.closed || tab.hasModal) return [];
  const view = tab.looks.viewOf(caller.agent);
  // If this command took a look, that look has already collected the announcements.
  const announcements =
    view.seen && view.seen !== earlier ? view.seen.announcements : await tab.looks.announcements();
  return announcementNotes(view, announcements, shown, browser.mask);
}

/** Adds the page's description and alerts to a verb's outcome. */
export async function observe(
  execution: Execution,
  verb: TabVerb,
  call: TabCall,
  outcome: StockOutcome,
): Promise<Outcome> {
  if (call.request.flags.quiet && !outcome.error) return quietly(call, outcome);
  const before = call.tab.looks.viewOf(call.caller.agent).seen;
  const seen = await (verb.kind === 'read'
    ? lookAfterRead(call, outcome)
    : tryLookAfterAction(execution, verb, call, outcome));
  const shown = { ...outcome, sections: [...outcome.sections, ...seen.sections] };
  // Alerts are reported only once, so keep them back if the output may go to a program.
  const reachesAgent =
    call.request.format === 'text' || call.request.format === 'bare' || verb.showsPage;
  const alerts = reachesAgent ? await alertNotes(call, shown, before) : [];
  return { ...shown, notes: [...outcome.notes, ...seen.notes, ...alerts] };
}
