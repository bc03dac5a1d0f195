/**
 * Held actions, and the host's questions about them. Both are kept in files, since an answer may
 * arrive long after the daemon has exited. Only the daemon writes holds, and only the launcher
 * writes questions.
 */

import { omit } from 'es-toolkit';
import type {
  Answer,
  HeldAction,
  Question,
  QuestionKind,
  Reply,
} from '../../shared/protocol/questions';
import { deadlineMs } from '../system/deadlines';
import { readJson, writePrivateJson } from '../system/files';
import { releaseControl } from './control';
import { Session } from './session';

const MAX_QUESTIONS = 50;

export interface Hold extends HeldAction {
  id: string;
  /** The command, as JSON. */
  request: string;
  cwd: string;
  tabId: string;
  /** Changes when the document is replaced or its URL changes. */
  page: string;
  /** Changes when the control, its form or the text around them changes. */
  fingerprint: string;
  /** The approval covers every step of the command, not just one press. */
  coversCommand: boolean;
}

export interface StoredQuestion {
  key: string;
  kind: QuestionKind;
  askedAt?: number;
  /** What the card showed. `holdId` identifies the hold that it came from. */
  held?: HeldAction;
  holdId?: string;
  /** Valid only for the shell call that `call` names. */
  answer?: Answer;
  reason?: string;
  call?: string;
}

function holdsOf(session: Session): Record<string, Hold | undefined> {
  return readJson(session.file('held.json')) ?? {};
}

/** Each agent has at most one hold, so this replaces any earlier one. */
export function setHold(session: Session, agent: string, hold: Hold | undefined): void {
  writePrivateJson(session.file('held.json'), { ...holdsOf(session), [agent]: hold });
}

export function holdOf(session: Session, agent: string): Hold | undefined {
  return holdsOf(session)[agent];
}

function questionsOf(session: Session): StoredQuestion[] {
  return readJson(session.file('questions.json')) ?? [];
}

function store(session: Session, question: StoredQuestion): void {
  const others = questionsOf(session).filter(({ key }) => key !== question.key);
  writePrivateJson(session.file('questions.json'), [...others, question].slice(-MAX_QUESTIONS));
}

/**
 * Stores a new question. If `key` is known, returns the hold that the person saw, even if a newer
 * one exists.
 */
export function openQuestion(
  session: Session,
  agent: string,
  kind: QuestionKind,
  key: string,
): Question {
  const earlier = questionsOf(session).find((question) => question.key === key);
  if (earlier) return { isNew: false, held: earlier.held };

  const hold = kind === 'confirm' ? holdOf(session, agent) : undefined;
  if (kind === 'confirm' && !hold) return { isNew: true };
  const held =
    hold && omit(hold, ['id', 'request', 'cwd', 'tabId', 'page', 'fingerprint', 'coversCommand']);
  store(session, { key, kind, askedAt: Date.now(), held, holdId: hold?.id });
  return { isNew: true, held };
}

export function recordAnswer(
  session: Session,
  key: string,
  { answer, reason }: Reply,
  call: string,
): void {
  const question = questionsOf(session).find((each) => each.key === key);
  if (!question) return;
  store(session, { ...question, answer, reason, call });
  if (question.kind === 'handover' && (answer === 'yes' || answer === 'no'))
    releaseControl(session);
}

/** Binds a stored answer to this shell call. Undefined if the question is unanswered. */
export function useAnswer(session: Session, key: string, call: string): Reply | undefined {
  const question = questionsOf(session).find((each) => each.key === key);
  if (!question?.answer) return undefined;
  store(session, { ...question, call });
  return { answer: question.answer, reason: question.reason };
}

/** The question whose answer is bound to this shell call, if any. */
export function answerFor(
  session: Session,
  kind: QuestionKind,
  call: string,
): StoredQuestion | undefined {
  return questionsOf(session).find((question) => question.kind === kind && question.call === call);
}

/** Whether a handover is unanswered and its link has not expired. */
export function isHandoverOpen(session: Session): boolean {
  const { kind, answer, askedAt = 0 } = questionsOf(session).at(-1) ?? {};
  return kind === 'handover' && !answer && Date.now() - askedAt < deadlineMs('VIEW_LINK');
}
