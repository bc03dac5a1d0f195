/** Asks once for a whole run, and remembers the yes until its rows have been tried. */
import { randomUUID } from 'node:crypto';
import { uniq } from 'es-toolkit';
import { digest } from '../../shared/secrets/digest';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { needsApprovals } from '../actions/approval';
import type { Call } from '../actions/call';
import { requiredWritesOf } from '../actions/sent/effects/saving-writes';
import { cliFor } from '../command/errors';
import { originOf } from '../command/urls';
import type { Job, JobStep } from '../session/jobs';
import { setHold } from '../session/questions';
import { deadlineMs } from '../system/deadlines';
import { readJson, writePrivateJson } from '../system/files';
import { guardedWritesOf } from './allowance';
import { jobCardOf } from './card';
import { type ExpectedWrite, expectedWritesOf } from './expected-writes';
import { isUntried, type LoggedRow } from './row-log';
import { templateText } from './template';

/** A yes that outlasts a stop or a crash. It is kept with the browser, so it is one conversation's, under one policy. */
interface StoredYes {
  /** A digest of the job, the agent and the repetition. */
  subject: string;
  /** Digests of the rows, exactly as the card had them. */
  rows: string[];
  at: number;
}

export interface RunToApprove {
  job: Job;
  rows: LoggedRow[];
  file?: string;
  repetitionId?: string;
}

/** The writes that the yes allows each step. Undefined where the run needs no yes. */
export type ApprovedWrites = Map<JobStep, ExpectedWrite[]> | undefined;

function digestOf({ id, values }: LoggedRow): string {
  return digest(JSON.stringify([id, ...values]), 24);
}

function storedYeses({ browser }: Call): StoredYes[] {
  const all = readJson<StoredYes[]>(browser.session.file('approved-jobs.json')) ?? [];
  return all.filter(({ at }) => Date.now() - at < deadlineMs('JOB_APPROVAL'));
}

/** A row that has been tried since the yes has used it up. */
function covers(yes: StoredYes, rows: LoggedRow[]): boolean {
  const approved = new Set(yes.rows);
  const isUnused = (row: LoggedRow): boolean => isUntried(row) || (row.attempt?.at ?? 0) < yes.at;
  return rows.every((row) => approved.has(digestOf(row)) && isUnused(row));
}

function originsOf({ steps }: Job, writes: ExpectedWrite[]): string[] {
  const pages = steps.flatMap(({ args }) => args.filter(({ role }) => role === 'url'));
  const urls = [...pages.map(templateText), ...writes.map(({ example }) => example.url)];
  return uniq(urls.flatMap((url) => originOf(url) ?? []));
}

function hold(
  call: Call,
  run: RunToApprove,
  guarded: ExpectedWrite[],
  fingerprint: string,
): Failure {
  const { browser, caller, request, cwd } = call;
  const { job, rows, file, repetitionId } = run;
  const limitsWrites = guarded.length > 0;
  const saving = job.steps.flatMap(({ effect }) => requiredWritesOf(effect));
  const writes = limitsWrites ? guarded : expectedWritesOf(job, saving);
  const isAgain = repetitionId !== undefined;
  setHold(browser.session, caller.agent, {
    id: randomUUID(),
    verb: request.verb,
    action: `${request.verb} ${job.name}`,
    origins: originsOf(job, writes).map((origin) => browser.mask(origin)),
    values: [],
    job: jobCardOf(browser, job, rows, { file, isAgain, limitsWrites, writes }),
    request: JSON.stringify(request),
    cwd,
    tabId: '',
    page: '',
    fingerprint,
    coversCommand: true,
  });
  const count = rows.length === 1 ? text`1 row` : text`${rows.length} rows`;
  return new Failure(
    'APPROVAL_NEEDED',
    text`The job ${job.name} has not started: it needs one yes from the user for its ${count}.`,
    text`To ask the user and then run it, run this as a call of its own: ${cliFor(browser.name)} confirm`,
  );
}

/** Throws unless these rows may run. */
export function requireApproval(call: Call, run: RunToApprove): ApprovedWrites {
  const { job, rows, repetitionId } = run;
  const guarded = guardedWritesOf(job, call.settings);
  const writes = [...guarded.values()].flat();
  if (!rows.length || (!writes.length && !needsApprovals(call))) return undefined;

  const subject = digest(JSON.stringify([job, call.caller.agent, repetitionId]), 32);
  const yes: StoredYes = { subject, rows: rows.map(digestOf), at: Date.now() };
  const fingerprint = digest([subject, ...yes.rows].join(), 32);
  const stored = storedYeses(call);
  if (!call.approval) {
    if (stored.some((each) => each.subject === subject && covers(each, rows))) return guarded;
    throw hold(call, run, writes, fingerprint);
  }
  if (call.approval.hold.fingerprint !== fingerprint)
    throw new Failure(
      'NOT_APPROVED',
      text`The job or its rows have changed since the user was asked, so nothing ran.`,
      text`Run job-run again, and the user will be asked anew.`,
    );
  writePrivateJson(call.browser.session.file('approved-jobs.json'), [...stored, yes]);
  return guarded;
}
