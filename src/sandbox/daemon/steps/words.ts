/** The command line that replays a step. */
import { chunk, omit } from 'es-toolkit';
import type { Mask } from '../../../shared/secrets/mask';
import { isUrl } from '../../../shared/text/url';
import { hideNamedPasswords } from '../../browser/network/shown-request';
import type { TypedValues } from '../../browser/typed-values';
import { flagWords, type StockFlagValue } from '../../command/request';
import { PASSWORD_MASK } from '../../in-page/protocol/reading';
import type { Variable } from '../../session/steps';
import { isByPosition, uniqueQueryFor } from '../../snapshot/lasting';
import type { Execution } from '../execution';
import { type StepDraft, TAB_VERBS } from './draft';
import { refIn } from './target';

const LOCAL_FLAGS = ['quiet', 'timeout', 'tab'];

/** Its message says why a step has no safe replay. */
export class CannotReplay extends Error {}

const BY_POSITION =
  'Only its position identifies its element. Name it with row=, or with a selector of its own.';
const UNNAMED_TAB = 'Its tab has no label, and another tab has a similar address.';
const HIDDEN_PASSWORD = 'It has a password inside a longer argument.';

/** Stock's own commands report no element, so a ref is looked up in the agent's last look. */
function targetOfStock({ place }: Execution, argument: string): string | undefined {
  const ref = refIn(argument);
  if (!ref) return isByPosition(argument) ? undefined : argument;
  const look = place?.seen;
  const node = look?.realNodes.find((each) => each.ref === ref);
  if (!look || !node?.id) return undefined;
  return uniqueQueryFor(look, { document: node.document, ids: [Math.abs(node.id)] });
}

function targetOf(execution: Execution, { targets }: StepDraft, argument: string): string {
  const target = targets.has(argument) ? targets.get(argument) : targetOfStock(execution, argument);
  if (target === undefined) throw new CannotReplay(BY_POSITION);
  return target;
}

function tabNameOf({ tab }: StepDraft): string {
  if (tab?.name === undefined) throw new CannotReplay(UNNAMED_TAB);
  return tab.name;
}

function argsOf(execution: Execution, draft: StepDraft): string[] {
  const { verb, syntax } = execution;
  const args = draft.keptArgs ?? draft.request.args;
  if (TAB_VERBS.test(verb.name)) {
    const needsName = draft.tab && (verb.name === 'tab-select' || !draft.tab.isCurrent);
    return needsName ? [tabNameOf(draft)] : [];
  }
  if (draft.url && args.length) return [/^https?:/.test(args[0]) ? args[0] : draft.url];
  if (verb.name === 'fill-form')
    return chunk(args, 2).flatMap(([target, value]) => [targetOf(execution, draft, target), value]);
  return args.map((arg, index) =>
    /(target|table)$/i.test(syntax.args[index] ?? '') ? targetOf(execution, draft, arg) : arg,
  );
}

function flagsOf(execution: Execution, draft: StepDraft): string[] {
  const { request, tab, pageTurns, keptArgs } = draft;
  const flags: Record<string, unknown> = omit(
    { ...request.stockFlags, ...request.flags },
    LOCAL_FLAGS,
  );
  if (tab && !tab.isCurrent && execution.verb.needsTab) flags.tab = tabNameOf(draft);
  if (typeof flags.add === 'string') flags.add = targetOf(execution, draft, flags.add);
  if (flags.next !== undefined) flags.next = pageTurns?.target;
  if (keptArgs) delete flags.submit;
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return flagWords(Object.fromEntries(given) as Record<string, StockFlagValue>);
}

/** Replaces a password with a variable, whether it is the whole argument or a part of it. */
function withoutPassword(word: string, typed: TypedValues): string | Variable {
  if (typed.isPassword(word)) return typed.variableFor(word);
  const withoutTyped = typed.hasTypedPassword(word) ? typed.hidePasswords(word) : word;
  const hidden = isUrl(word) ? hideNamedPasswords(withoutTyped) : withoutTyped;
  if (hidden === word) return word;
  const [before, after, ...more] = hidden.split(PASSWORD_MASK);
  if (more.length || !word.startsWith(before) || !word.endsWith(after))
    throw new CannotReplay(HIDDEN_PASSWORD);
  const password = word.slice(before.length, word.length - after.length);
  typed.notePassword(password);
  return { ...typed.variableFor(password), before, after };
}

/** Throws `CannotReplay`. */
export function wordsOf(execution: Execution, draft: StepDraft, mask: Mask): (string | Variable)[] {
  const { typed } = execution.call.browser;
  const args = argsOf(execution, draft);
  const dashes = args.some((arg) => arg.startsWith('-')) ? ['--'] : [];
  const words = [...flagsOf(execution, draft), ...dashes, ...args];
  return [
    execution.verb.name,
    ...words.map((word) => withoutPassword(typed.isPassword(word) ? word : mask(word), typed)),
  ];
}
