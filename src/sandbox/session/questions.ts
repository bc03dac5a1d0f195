/**
 * Held actions, and the questions that the host asks about them. They are files, since an answer
 * may come long after the daemon has ended. Only the daemon writes a hold, and only the launcher a question.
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
  /** Changes when the page is replaced or moves to another address. */
  page: string;
  /** Changes with the control, its form and what the page says around them. */
  fingerprint: string;
  /** The yes covers every step of the command, not one press alone. */
  coversCommand: boolean;
}

export interface StoredQuestion {
  key: string;
  kind: QuestionKind;
  askedAt?: number;
  /** What the person was shown, and which hold that was. */
  held?: HeldAction;
  holdId?: string;
  /** The answer counts for one shell call only. */
  answer?: Answer;
  reason?: string;
  call?: string;
}

function holdsOf(session: Session): Record<string, Hold | undefined> {
  return readJson(session.file('held.json')) ?? {};
}

/** An agent has at most one, its latest. */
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

/** A question that is asked again is still about the hold that the person saw. */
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

/** Moves an answer to this shell call. Undefined when the question has none. */
export function useAnswer(session: Session, key: string, call: string): Reply | undefined {
  const question = questionsOf(session).find((each) => each.key === key);
  if (!question?.answer) return undefined;
  store(session, { ...question, call });
  return { answer: question.answer, reason: question.reason };
}

/** Undefined when the host asked nothing before this shell call. */
export function answerFor(
  session: Session,
  kind: QuestionKind,
  call: string,
): StoredQuestion | undefined {
  return questionsOf(session).find((question) => question.kind === kind && question.call === call);
}

/** The person has been asked to take over, and their link still works. */
export function isHandoverOpen(session: Session): boolean {
  const { kind, answer, askedAt = 0 } = questionsOf(session).at(-1) ?? {};
  return kind === 'handover' && !answer && Date.now() - askedAt < deadlineMs('VIEW_LINK');
}
