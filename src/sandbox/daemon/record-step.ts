import type { ShownStep } from '../../shared/protocol/steps';
import type { Mask } from '../../shared/secrets/mask';
import { Failure } from '../../shared/text/errors';
import { print } from '../../shared/text/print';
import { parsePoint } from '../actions/targets/points';
import type { TypedValues } from '../browser/typed-values';
import { isCodeSection, type Outcome } from '../command/outcome';
import { flagWords, type StockFlagValue } from '../command/request';
import { Session } from '../session/session';
import {
  addStep,
  asShown,
  type Effect,
  latestStepsOf,
  MAX_SHOWN_STEPS,
  type Replay,
  type Step,
} from '../session/steps';
import { uniqueQueryFor } from '../snapshot/lasting';
import { isRef } from '../stock/runtime/wording';
import type { Execution } from './execution';
import { effectOf, maskedUrl } from './step-effect';
import { stepFactsOf } from './step-facts';
import { problemOf } from './step-problem';

/** Notes each action, for `steps` and for the live view. */

/** They need a tab or act on one, but a replay of them would do nothing, or would need a person. */
const NOT_REPLAYED = /^(confirm|handover|screenshot)$/;
const TAB_VERBS = /^tab-(select|close)$/;
const LOCAL_FLAGS = ['quiet', 'timeout', 'from-line'];

export class StepLog {
  /** They are read only once they are asked for. */
  private known?: ShownStep[];

  constructor(private readonly session: Session) {}

  /** Only the steps that the live view shows are in memory. The file has all. */
  get latest(): ShownStep[] {
    return (this.known ??= latestStepsOf(this.session));
  }

  /** `outcome` must still have its code. With `isOfJob`, the step is for the live view, and has no replay. */
  async record(
    execution: Execution,
    outcome: Outcome,
    mask: Mask,
    { isOfJob = false } = {},
  ): Promise<void> {
    const { verb, call } = execution;
    const { request, caller, browser } = call;
    const isAction = (verb.needsTab && verb.kind !== 'read') || TAB_VERBS.test(verb.name);
    if (!isAction || request.flags.trial) return;

    const { error } = outcome;
    const isHeld = error instanceof Failure && error.code === 'APPROVAL_NEEDED';
    // An action whose request is held has been done, and a replay is held in the same way.
    const isDone = !error || (isHeld && browser.writes?.waiting.length);
    const isReplayed = isDone && !outcome.isUnfinished && !NOT_REPLAYED.test(verb.name);
    const effect = isReplayed ? await effectOf(execution, mask) : undefined;
    const message = effect?.message?.split('\n').at(-1);
    const replay = effect && !isOfJob ? this.replayOf(execution, outcome, effect, mask) : undefined;
    const step: Step = {
      number: (this.latest.at(-1)?.number ?? 0) + 1,
      at: Date.now(),
      agent: caller.agent,
      verb: verb.name,
      isFirst: verb.name === 'open',
      outcome: isHeld ? 'held' : error ? 'failed' : 'ok',
      problem: error && problemOf(error),
      ...stepFactsOf(execution, { hasFailed: error !== undefined, message }, mask),
      replay,
      isOfJob: isOfJob || undefined,
    };
    // A copy, since a clipped string keeps the whole of its original in memory.
    this.known = [...this.latest, structuredClone(asShown(step))].slice(-MAX_SHOWN_STEPS);
    addStep(this.session, step);
  }

  private replayOf(execution: Execution, outcome: Outcome, effect: Effect, mask: Mask): Replay {
    const {
      verb,
      call: { request, browser },
      touched,
    } = execution;
    const isPassword = (word: string): boolean => browser.typed.isPassword(word);
    const args = request.args.map((arg) =>
      isPassword(arg) ? browser.typed.variableFor(arg) : lastingForm(execution, arg),
    );
    const flags = Object.entries({ ...request.stockFlags, ...request.flags })
      .filter(([name, value]) => value !== undefined && !LOCAL_FLAGS.includes(name))
      .map(([name, value]) => [
        name,
        name === 'add' ? lastingForm(execution, String(value)) : value,
      ]);
    const needsDashes = request.args.some((arg) => arg.startsWith('-'));
    const words = [
      verb.name,
      ...flagWords(Object.fromEntries(flags) as Record<string, StockFlagValue>),
      ...(needsDashes ? ['--'] : []),
      ...args,
    ];

    const printed = outcome.sections
      .filter(isCodeSection)
      .flatMap(({ body }) => print(body, { mask, exact: true }).split('\n'));
    const passwords = [...touched.map(({ field }) => field?.value ?? ''), ...request.args].filter(
      isPassword,
    );
    const code = printed
      // Stock repeats typed text in a comment.
      .filter((line) => !passwords.length || !line.startsWith('//'))
      .map((line) => withoutPasswords(line, passwords, browser.typed));
    return {
      words: words.map((word) => (typeof word === 'string' ? mask(word) : word)),
      code,
      effect,
      startUrl: execution.place && maskedUrl(browser, execution.place.url),
    };
  }
}

/** A literal in code is replaced whatever its quotes and escapes are. */
function withoutPasswords(line: string, passwords: string[], typed: TypedValues): string {
  const bare = (words: string): string => words.replaceAll('\\', '');
  return line.replace(/'(?:[^'\\]|\\.)*'(?=\);$)|"(?:[^"\\]|\\.)*"(?=\);$)/, (literal) => {
    const content = bare(literal.slice(1, -1));
    const known = passwords.find((value) =>
      [value, JSON.stringify(value).slice(1, -1)].map(bare).includes(content),
    );
    return known ? `process.env.${typed.variableFor(known).variable}` : literal;
  });
}

/** A target as a role and a label, where those tell it from all others. */
function lastingForm({ touched, place }: Execution, arg: string): string {
  const element = touched.find(({ argument }) => argument === arg);
  const look = place?.seen;
  const node = !element && isRef(arg) ? look?.realNodes.find(({ ref }) => ref === arg) : undefined;
  const ids = [element?.field?.id, element?.id, node?.id].filter((id) => id !== undefined);
  const isPlace = parsePoint(arg) !== undefined && element?.role === 'canvas';
  if (!ids.length || isPlace || /^(role|name~?|row~?)=/.test(arg)) return arg;
  const query =
    look && uniqueQueryFor(look, { document: element?.document ?? node?.document ?? '', ids });
  if (query) return query;
  const locator = element?.code.startsWith("locator('aria-ref") ? undefined : element?.code;
  return /^(@|\[?ref=)?(f\d+)?e\d+\]?$/.test(arg) ? (locator ?? arg) : arg;
}
